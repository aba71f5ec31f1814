import type { Candidate } from '../../../../models/db/schemas/landing.ts';
import type { Context } from '../../../core/context.ts';

/** The candidates of a depot's commit queues that have the work of no hidden review. */
export async function visibleCandidates(
  { db }: Context,
  depot: string,
  hiddenReviews: readonly number[],
): Promise<Candidate[]> {
  const entries = await db.queueEntries.find({ depot });
  return entries
    .flatMap(({ candidates }) => candidates)
    .filter(({ reviews }) => !reviews.some((review) => hiddenReviews.includes(review)));
}
