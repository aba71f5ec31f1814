import type { Feature } from '../../feature.ts';
import { infoRooms } from './live.ts';
import { infoRoutes } from './routes.ts';

export const info = {
  owns: ['cacheChecks'],
  routes: infoRoutes,
  rooms: infoRooms,
} satisfies Feature;
