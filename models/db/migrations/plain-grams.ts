import type { Db } from 'mongodb';
import type { Review } from '../../contracts/reviews/reviews.ts';
import { keysOf } from '../../rules/reviews/review-keys.ts';

/** Takes the accents out of the keys by which a review's words are found. */
export async function makeGramsPlain(db: Db): Promise<void> {
  const reviews = db.collection<Review>('reviews');
  for await (const review of reviews.find({ _id: { $exists: true }, grams: /[^ -~]/ })) {
    await reviews.updateOne({ _id: review._id }, { $set: { grams: keysOf(review).grams } });
  }
}
