import type { DomainEvent } from '../../../../models/contracts/events.ts';
import type { ReviewCause } from '../../../../models/contracts/reviews/review-causes.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { holdsIn, isHeldBy, withHolds } from '../../../../models/rules/people/privacy.ts';
import type { Context, Transaction } from '../../../core/context.ts';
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
export async function holdReviewsAbove(
  tx: Transaction,
  { type, data }: DomainEvent,
): Promise<void> {
  if (type !== 'review.updated' || !MAY_ADD_HOLDS.includes(data.cause.kind)) return;
  const holders = holdsIn(data.review.projects).map((one) => one.id);
  if (holders.length === 0) return;

  for (const { id: above } of await reviewsAbove(tx, data.review)) {
    // Saving one of them reaches those above that one too.
    const current = await tx.db.reviews.findOne({ id: above });
    if (!current || holders.every((holder) => isHeldBy(current.projects, holder))) continue;
    await saveProjects(tx, above, (one) => withHolds(one.projects, holders, one.author));
  }
}
