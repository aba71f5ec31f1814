import type { Feature } from '../../feature.ts';
import { importDepot } from './import-depot.ts';
import { importRoutes } from './routes.ts';

export const imports = {
  tasks: { 'depot.import': importDepot },
  routes: importRoutes,
} satisfies Feature;
