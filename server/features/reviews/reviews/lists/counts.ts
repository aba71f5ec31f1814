import type { Review } from '../../../../../models/contracts/reviews/reviews.ts';
import { kindOf } from '../../../../../models/rules/reviews/review-counts.ts';
import type { Transaction } from '../../../../core/context.ts';

async function addToCount({ db }: Transaction, review: Review, step: 1 | -1): Promise<void> {
  const { key, ...kind } = kindOf(review);
  const update = { $setOnInsert: kind, $inc: { count: step } };
  const counted = await db.reviewCounts.update({ key }, update, { upsert: true });
  if (counted?.count === 0) await db.reviewCounts.delete({ key });
}

/**
 * Updates `reviewCounts` after a review is written. Most writes change no count, so they do not
 * conflict.
 */
export async function recount(
  tx: Transaction,
  before: Review | null,
  after: Review | null,
): Promise<void> {
  if (before && after && kindOf(before).key === kindOf(after).key) return;
  if (before) await addToCount(tx, before, -1);
  if (after) await addToCount(tx, after, 1);
}
