import type { ReviewCause } from '../../../../models/contracts/reviews/review-causes.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { holdsIn, isHeldBy, withHolds } from '../../../../models/rules/people/privacy.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import type { Reactions } from '../../../core/reactions.ts';
import { saveProjects } from './store.ts';

const MAY_ADD_HOLDS: ReviewCause['kind'][] = [
  'versionAdded',
  'restacked',
  'projectsRefreshed',
  'privacyChanged',
];

export function reviewsAbove({ db }: Context, { id, stack, author }: Review): Promise<Review[]> {
  const higher = stack
    ? [{ 'stack.id': stack.id, 'stack.position': { $gt: stack.position }, author }]
    : [];
  return db.reviews.find({ $or: [{ 'parent.id': id }, ...higher] });
}

/** A review has the commits of those beneath it, so whatever holds one holds all above it. */
async function holdReviewsAbove(tx: Transaction, review: Review): Promise<void> {
  const holders = holdsIn(review.projects).map((one) => one.id);
  if (holders.length === 0) return;

  for (const above of await reviewsAbove(tx, review)) {
    if (holders.every((holder) => isHeldBy(above.projects, holder))) continue;
    await saveProjects(tx, above.id, (one) => withHolds(one.projects, holders, one.author));
  }
}

export const holdReactions: Reactions = {
  async 'review.updated'(tx, { review, cause }): Promise<void> {
    if (MAY_ADD_HOLDS.includes(cause.kind)) await holdReviewsAbove(tx, review);
  },
};
