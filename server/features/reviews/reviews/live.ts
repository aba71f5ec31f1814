import type { Review, ReviewSummary } from '../../../../models/contracts/reviews/reviews.ts';
import type { DirectoryChange } from '../../../../models/rules/people/directory-change.ts';
import { asPrincipal } from '../../../../models/rules/people/principals.ts';
import {
  fieldFacet,
  participantFacet,
  projectFacet,
} from '../../../../models/rules/reviews/review-criteria.ts';
import { PAGE_SIZE } from '../../../../models/rules/rooms.ts';
import { authorize, can } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import type { Broadcasts, RoomDefinitions } from '../../../core/live.ts';
import { countTab, listReviews } from './lists/listing.ts';
import { presentReview, summarizeReview } from './present.ts';

/** Whether any review's row, or a filter's verdict on it, may differ. Lists go on past the snapshot. */
async function altersSomeRow({ db }: Context, change: DirectoryChange): Promise<boolean> {
  const facets = [
    ...change.alteredProjects.map((id) => projectFacet(id)),
    ...[...change.regrouped.users].map((user) => fieldFacet('author', user)),
    ...[...change.regrouped.groups].map((id) => participantFacet(asPrincipal(id))),
  ];
  return (
    facets.length > 0 && (await db.reviews.count({ facets: { $in: facets } }, { limit: 1 })) > 0
  );
}

export const reviewRooms: RoomDefinitions<'reviews'> = {
  reviews: {
    name: /^reviews$/,
    isShared: true,
    admit: (ctx) => authorize(ctx.actor, 'site.view'),
    isOutdatedBy: (ctx, _key, change) => altersSomeRow(ctx, change),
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
  'review.imported': {
    rooms,
    present: (viewer, { data: { review, isNew } }, room) =>
      isNew && can(viewer.actor, 'review.view', review)
        ? { type: 'review.added', data: { review: shownIn(room, viewer, review) } }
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
