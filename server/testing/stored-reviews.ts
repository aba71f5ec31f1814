import type { Review } from '../../models/contracts/reviews/reviews.ts';
import type { Tables } from '../../models/db/database.ts';
import { kindOf } from '../../models/rules/reviews/review-counts.ts';

/** Stores many reviews and their counts at once, with no Git behind them. */
export async function storeReviews(db: Tables, reviews: Review[]) {
  const counts = new Map();
  for (const kind of reviews.map(kindOf)) {
    counts.set(kind.key, { ...kind, count: (counts.get(kind.key)?.count ?? 0) + 1 });
  }
  await db.reviews.insertBatch(reviews);
  await db.reviewCounts.insertBatch([...counts.values()]);
}
