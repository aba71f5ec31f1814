import type { Followed } from '../../../../models/contracts/people/follows.ts';
import type { Context } from '../../../core/context.ts';
import type { Broadcasts, RoomDefinitions } from '../../../core/live.ts';
import { followersOf, loadFollowed } from './follows.ts';

function followedIn(ctx: Context, key: string): Promise<Followed> {
  const type = key.startsWith('user-') ? 'user' : 'project';
  return loadFollowed(ctx, { type, id: key.slice(type.length + 1) });
}

export const followRooms: RoomDefinitions<'followers'> = {
  followers: {
    name: /^followers:((?:user|project)-.+)$/,
    showsOnlyRights: true,
    showsNoWork: true,
    admit: followedIn,
    snapshot: async (ctx, key) => ({
      followers: await followersOf(ctx, await followedIn(ctx, key)),
    }),
  },
};

export const followBroadcasts: Broadcasts = {
  'followers.changed': {
    rooms: ({ of }) => [`followers:${of.type}-${of.id}`],
    present: (_viewer, { type, data: { followers } }) => ({ type, data: { followers } }),
  },
};
