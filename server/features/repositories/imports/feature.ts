import type { Feature } from '../../feature.ts';
import { importDepot } from './import-depot.ts';

export const imports = {
  tasks: { 'depot.import': importDepot },
} satisfies Feature;
