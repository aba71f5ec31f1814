import type { LiveEvent } from '../../../../models/contracts/events.ts';
import type { ReviewCause } from '../../../../models/contracts/reviews/review-causes.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { can } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import type { Broadcasts, RoomDefinitions } from '../../../core/live.ts';
import { loadDepot } from '../../repositories/index.ts';

const MAY_CHANGE_OVERLAPS: ReviewCause['kind'][] = [
  'versionAdded',
  'moved',
  'committed',
  'restacked',
  'described',
];

export const overlapRooms: RoomDefinitions<'overlaps'> = {
  overlaps: {
    name: /^overlaps:(.+)$/,
    showsOnlyRights: true,
    lists: async ({ db }, depot, { reviews }) =>
      (await db.reviews.distinct('depot', { id: { $in: reviews } })).includes(depot),
    admit: loadDepot,
    // Anything may have happened since the last snapshot.
    snapshot: async () => ({ mark: new Date().toISOString() }),
  },
};

function rooms({ review, cause }: { review: Review; cause?: ReviewCause }): string[] {
  return !cause || MAY_CHANGE_OVERLAPS.includes(cause.kind) ? [`overlaps:${review.depot}`] : [];
}

function present(
  viewer: Context,
  { data: { review } }: { data: { review: Review } },
): LiveEvent | null {
  if (!can(viewer.actor, 'review.view', review)) return null;
  return { type: 'overlaps.changed', data: { mark: `${review.id} ${review.revision}` } };
}

export const overlapBroadcasts: Broadcasts = {
  'review.added': { rooms, present },
  'review.updated': { rooms, present },
};
