import type { Filter } from 'mongodb';
import { type Review, ReviewTab } from '../../../../models/contracts/reviews/reviews.ts';
import { BY_FACET } from '../../../../models/db/schemas/reviews.ts';
import { REVIEWING } from '../../../../models/rules/feeds/review-facts.ts';
import { CHART_SECONDS } from '../../../../models/rules/feeds/wall-charts.ts';
import { wallReviewOf } from '../../../../models/rules/feeds/wall-reviews.ts';
import { ANY_REVIEW, fieldFacet } from '../../../../models/rules/reviews/review-criteria.ts';
import { withFacets } from '../../../../models/rules/reviews/review-keys.ts';
import { now } from '../../../core/clock.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { transact } from '../../../core/transact.ts';
import { storeWallReview } from './reviews.ts';

async function reconstruct(tx: Transaction, id: number): Promise<void> {
  const review = await tx.db.reviews.findOne({ id });
  if (!review || (await tx.db.wallReviews.count({ id })) > 0) return;
  const first = await tx.db.activity.findOne(
    { topic: `reviews/${id}`, user: { $ne: review.author }, action: { $in: REVIEWING } },
    { sort: { id: 1 } },
  );
  const requested = wallReviewOf(review, null, { time: review.created, isReviewed: false });
  const reviewed = first && wallReviewOf(review, requested, { time: first.time, isReviewed: true });
  await storeWallReview(tx, null, reviewed ?? requested);
}

/** Adds the reviews that walls need and do not have, as after an upgrade. */
export async function catchUp(system: Context): Promise<void> {
  const waiting = withFacets([fieldFacet('state', 'needsReview')], ['opened']);
  const recent = {
    ...withFacets([ANY_REVIEW], ReviewTab.options),
    updated: { $gt: now() - CHART_SECONDS },
  };
  const idsOf = (query: Filter<Review>): Promise<number[]> =>
    system.db.reviews.pluck('id', query, { hint: BY_FACET.updated });
  const wanted = [...new Set([...(await idsOf(waiting)), ...(await idsOf(recent))])];
  const known = new Set(await system.db.wallReviews.distinct('id', { id: { $in: wanted } }));
  for (const id of wanted) {
    if (!known.has(id)) await transact(system, (tx) => reconstruct(tx, id));
  }
}
