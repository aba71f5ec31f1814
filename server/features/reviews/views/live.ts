import { signedIn } from '../../../access/policy.ts';
import { Forbidden } from '../../../core/errors.ts';
import type { Broadcasts, RoomDefinitions } from '../../../core/live.ts';
import { viewsOf } from './commands.ts';

export const viewRooms: RoomDefinitions<'views'> = {
  views: {
    name: /^views:(.+)$/,
    showsOnlyRights: true,
    showsNoWork: true,
    admit({ actor }, user): void {
      if (signedIn(actor) !== user) throw new Forbidden("You may not watch someone else's views.");
    },
    snapshot: async (ctx, user) => ({ views: await viewsOf(ctx, user) }),
  },
};

export const viewBroadcasts: Broadcasts = {
  'views.changed': {
    rooms: ({ user }) => [`views:${user}`],
    present: (_viewer, { type, data }) => ({ type, data }),
  },
};
