import type { Feature } from '../../feature.ts';
import { userBroadcasts, userRooms } from './live.ts';
import { userRoutes } from './routes.ts';

export const users = {
  owns: ['users', 'passwords', 'passwordResets', 'sessions'],
  routes: userRoutes,
  rooms: userRooms,
  broadcasts: userBroadcasts,
} satisfies Feature;
