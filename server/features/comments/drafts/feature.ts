import type { Feature } from '../../feature.ts';
import { draftBroadcasts, draftRooms } from './live.ts';
import { draftReactions, eraseDrafts } from './reactions.ts';
import { draftRoutes } from './routes.ts';

export const drafts = {
  owns: ['drafts'],
  routes: draftRoutes,
  rooms: draftRooms,
  broadcasts: draftBroadcasts,
  reactions: [draftReactions],
  erase: eraseDrafts,
} satisfies Feature;
