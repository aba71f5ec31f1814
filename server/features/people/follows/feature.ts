import type { Feature } from '../../feature.ts';
import { followBroadcasts, followRooms } from './live.ts';
import { followRoutes } from './routes.ts';

export const follows = {
  owns: ['follows'],
  routes: followRoutes,
  rooms: followRooms,
  broadcasts: followBroadcasts,
} satisfies Feature;
