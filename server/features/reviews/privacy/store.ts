import type { Affected } from '../../../../models/contracts/people/projects.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { changeWorkTogether } from '../../../access/work-changes.ts';
import { type Context, type Transaction, unrestricted } from '../../../core/context.ts';
import { transact } from '../../../core/transact.ts';
import { saveReview } from '../reviews/index.ts';

/** Each transaction outdates every open list, so reviews are saved in batches. */
const REVIEWS_AT_ONCE = 25;

export async function saveProjects(
  tx: Transaction,
  id: number,
  change: (review: Review) => Affected[],
): Promise<void> {
  const review = await tx.db.reviews.findOne({ id });
  if (!review) return;
  await saveReview(
    unrestricted(tx),
    review,
    { ...review, projects: change(review) },
    { kind: 'privacyChanged' },
  );
}

export async function setReviewProjects(
  ctx: Context,
  reviews: readonly Review[],
  change: (review: Review) => Affected[],
): Promise<void> {
  for (let start = 0; start < reviews.length; start += REVIEWS_AT_ONCE) {
    await transact({ ...ctx, requestKey: null }, (tx) =>
      changeWorkTogether(tx, async () => {
        for (const { id } of reviews.slice(start, start + REVIEWS_AT_ONCE)) {
          await saveProjects(tx, id, change);
        }
      }),
    );
  }
}
