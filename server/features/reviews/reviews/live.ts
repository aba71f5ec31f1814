import type { Review, ReviewSummary } from '../../../../models/contracts/reviews/reviews.ts';
import { PAGE_SIZE } from '../../../../models/rules/rooms.ts';
import { authorize, can } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import type { Broadcasts, RoomDefinitions } from '../../../core/live.ts';
import { countTab, listReviews } from './lists/listing.ts';
import { presentReview, summarizeReview } from './present.ts';

export const reviewRooms: RoomDefinitions<'reviews'> = {
  reviews: {
    name: /^reviews$/,
    admit: (ctx) => authorize(ctx.actor, 'site.view'),
    snapshot: async (ctx) => ({
      reviews: (await listReviews(ctx, { max: PAGE_SIZE })).map((review) =>
        summarizeReview(ctx, review),
      ),
      counts: {
        opened: await countTab(ctx, 'opened'),
        closed: await countTab(ctx, 'closed'),
      },
    }),
  },
};

function rooms({ review }: { review: Review }): string[] {
  return ['reviews', `review:${review.id}`];
}

function shownIn(room: string, viewer: Context, review: Review): ReviewSummary {
  return room === 'reviews' ? summarizeReview(viewer, review) : presentReview(viewer, review);
}

export const reviewBroadcasts: Broadcasts = {
  'review.added': {
    rooms,
    present: (viewer, { type, data: { review } }, room) =>
      can(viewer.actor, 'review.view', review)
        ? { type, data: { review: shownIn(room, viewer, review) } }
        : null,
  },
  'review.updated': {
    rooms,
    present: (viewer, { type, data: { review, previousTab } }, room) =>
      can(viewer.actor, 'review.view', review)
        ? { type, data: { review: shownIn(room, viewer, review), previousTab } }
        : null,
  },
};
