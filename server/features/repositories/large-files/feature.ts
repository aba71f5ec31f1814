import type { Feature } from '../../feature.ts';
import { lockBroadcasts, lockRooms } from './live.ts';
import { lockRoutes } from './routes.ts';

export const largeFiles = {
  owns: ['locks'],
  routes: lockRoutes,
  rooms: lockRooms,
  broadcasts: lockBroadcasts,
} satisfies Feature;
