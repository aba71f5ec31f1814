// Who has which review open. One room serves every row of every list.

import type { StoredEvent } from '../../../../models/contracts/events.ts';
import type { Snapshots } from '../../../../models/contracts/rooms.ts';
import { authorize, can } from '../../../access/policy.ts';
import { visibleTo } from '../../../access/visibility.ts';
import type { Context } from '../../../core/context.ts';
import type { Broadcasts, RoomDefinitions } from '../../../core/live.ts';
import { presentationOf } from './presentations.ts';
import { REVIEW_ROOM, reviewOf, usersByReview } from './rows.ts';

export const VIEWERS_ROOM = 'viewers';

async function snapshot({ actor, db }: Context): Promise<Snapshots['viewers']> {
  const rows = await db.presence.find({ room: REVIEW_ROOM });
  const users = usersByReview(rows);
  const filter = { id: { $in: [...users.keys()] }, ...visibleTo(actor) };
  const visible = new Set(await db.reviews.distinct('id', filter));
  const shown = (lists: Map<number, string[]>): Record<number, string[]> =>
    Object.fromEntries([...lists].filter(([id]) => visible.has(id)));
  return {
    reviews: shown(users),
    presenters: shown(usersByReview(rows.filter((row) => row.presenting))),
  };
}

/** Who is in a room now or, with `ofPresenters`, who presents. Nothing unless it is a review's. */
export async function trafficEvent(
  ctx: Context,
  room: string,
  ofPresenters: boolean,
): Promise<StoredEvent | null> {
  const review = await ctx.db.reviews.findOne({ id: reviewOf(room) });
  if (!review) return null;
  const { id, depot, projects } = review;
  const usersWith = async (filter: object): Promise<string[]> =>
    (await ctx.db.presence.distinct('user', { room, ...filter })).sort();
  const presenters = await usersWith({ presenting: true });
  const origin = { actor: null, requestKey: null, at: new Date() };
  if (ofPresenters) {
    const data = presentationOf(ctx, review, presenters);
    return { type: 'presentation.changed', data, ...origin };
  }
  const data = { review: id, users: await usersWith({}), presenters, depot, projects };
  return { type: 'viewers.changed', data, ...origin };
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
    present: ({ actor }, { type, data: { review, users, presenters, ...scope } }) =>
      can(actor, 'review.view', scope) ? { type, data: { review, users, presenters } } : null,
  },
};
