import type { Feature } from '../../feature.ts';
import { eraseSearchEntries, searchProjection } from './reactions.ts';
import { searchRoutes } from './routes.ts';

export const search = {
  owns: ['searchEntries'],
  routes: searchRoutes,
  projection: searchProjection,
  erase: eraseSearchEntries,
} satisfies Feature;
