import type { Feature } from '../../feature.ts';
import { followReactions } from './follows.ts';
import { followBroadcasts, followRooms } from './live.ts';
import { followRoutes } from './routes.ts';

export const follows = {
  owns: ['follows'],
  routes: followRoutes,
  rooms: followRooms,
  broadcasts: followBroadcasts,
  reactions: [followReactions],
} satisfies Feature;
