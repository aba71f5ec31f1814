// Who has which review open. One room serves every row of every list.

import type { StoredEvent } from '../../../../models/contracts/events.ts';
import type { Snapshots } from '../../../../models/contracts/rooms.ts';
import { authorize, can } from '../../../access/policy.ts';
import { visibleTo } from '../../../access/visibility.ts';
import type { Context } from '../../../core/context.ts';
import type { Broadcasts, RoomDefinitions } from '../../../core/live.ts';

export const VIEWERS_ROOM = 'viewers';

const REVIEW_ROOM = /^review:(\d+)$/;

function reviewOf(room: string): number {
  return Number(REVIEW_ROOM.exec(room)?.[1] ?? 0);
}

async function snapshot({ actor, db }: Context): Promise<Snapshots['viewers']> {
  const users = new Map<number, Set<string>>();
  for (const { room, user } of await db.presence.find({ room: REVIEW_ROOM })) {
    users.set(reviewOf(room), (users.get(reviewOf(room)) ?? new Set<string>()).add(user));
  }
  const ids = await db.reviews.distinct('id', {
    id: { $in: [...users.keys()] },
    ...visibleTo(actor),
  });
  return { reviews: Object.fromEntries(ids.map((id) => [id, [...(users.get(id) ?? [])].sort()])) };
}

/** Who is in a room now, as an event. Null unless the room is a review's. */
export async function viewersEvent({ db }: Context, room: string): Promise<StoredEvent | null> {
  const review = await db.reviews.findOne({ id: reviewOf(room) });
  if (!review) return null;
  const { id, depot, projects } = review;
  const users = (await db.presence.distinct('user', { room })).sort();
  const data = { review: id, users, depot, projects };
  return { type: 'viewers.changed', data, actor: null, requestKey: null, at: new Date() };
}

export const viewerRooms: RoomDefinitions<'viewers'> = {
  viewers: {
    name: /^viewers$/,
    isShared: true,
    showsOnlyRights: true,
    admit: ({ actor }) => authorize(actor, 'site.view'),
    snapshot,
  },
};

export const viewerBroadcasts: Broadcasts = {
  'viewers.changed': {
    rooms: () => [VIEWERS_ROOM],
    present: ({ actor }, { type, data: { review, users, ...scope } }) =>
      can(actor, 'review.view', scope) ? { type, data: { review, users } } : null,
  },
};
