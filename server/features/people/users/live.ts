import type { Broadcasts, RoomDefinitions } from '../../../core/live.ts';
import { loadUser, presentUser } from './queries.ts';

export const userRooms: RoomDefinitions<'user'> = {
  user: {
    name: /^user:(.+)$/,
    showsOnlyRights: true,
    showsNoWork: true,
    admit: loadUser,
    snapshot: async (ctx, id) => ({ user: presentUser(ctx.actor, await loadUser(ctx, id)) }),
  },
};

export const userBroadcasts: Broadcasts = {
  'user.updated': {
    // The directory's room is where every window learns of new names and pictures.
    rooms: ({ user }) => [`user:${user.id}`, 'directory'],
    present: (viewer, { type, data }) => ({
      type,
      data: { user: presentUser(viewer.actor, data.user) },
    }),
  },
};
