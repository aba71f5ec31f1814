import type { Feature } from '../../feature.ts';
import { inviteBroadcasts, inviteRooms } from './live.ts';
import { inviteRoutes } from './routes.ts';

export const invites = {
  owns: ['asks'],
  routes: inviteRoutes,
  rooms: inviteRooms,
  broadcasts: inviteBroadcasts,
  erase: ({ db }, { review }) => db.asks.delete({ review }),
} satisfies Feature;
