import type { ReviewCause } from '../../../models/contracts/events.ts';
import type { Review } from '../../../models/contracts/reviews.ts';
import { tabOf } from '../../../models/rules/reviews.ts';
import type { Context, Transaction } from '../../core/context.ts';
import { transact } from '../../core/transact.ts';
import { loadReview } from './queries.ts';

/** Runs a command on a review. They wait in line here, which is faster than colliding in MongoDB. */
export function transactOnReview<Result>(
  ctx: Context,
  id: number,
  body: (tx: Transaction, review: Review) => Promise<Result>,
): Promise<Result> {
  return ctx.app.lines.run(`review ${id}`, () =>
    transact(ctx, async (tx) => body(tx, await loadReview(tx, id))),
  );
}

/** Stores a changed review together with the event that says why. */
export async function saveReview(
  tx: Transaction,
  before: Review,
  after: Review,
  cause: ReviewCause,
): Promise<Review> {
  const review = { ...after, revision: before.revision + 1 };
  await tx.db.reviews.replace({ id: review.id }, review);
  await tx.record({ type: 'review.updated', data: { review, cause, previousTab: tabOf(before) } });
  return review;
}
