import type { Review } from '../../../models/contracts/reviews/reviews.ts';
import type { Reviewer } from '../../../models/contracts/teams/principals.ts';
import { reviewersOf } from '../../../models/rules/reviews/reviewers.ts';
import type { Context } from '../../core/context.ts';
import { transactOnReview } from '../reviews/index.ts';
import { describe, reassign } from './details.ts';
import { restaff } from './reviewers.ts';

export interface ReviewEdit {
  description?: string;
  author?: string;
  /** Given those that it has, returns all that it should have. */
  reviewers?(current: Reviewer[]): Reviewer[];
}

/** Makes all of the changes or none. The author comes last, since they may be giving up a right. */
export function editReview(ctx: Context, id: number, edit: ReviewEdit): Promise<Review> {
  const { description, author, reviewers } = edit;
  return transactOnReview(ctx, id, async (tx, current) => {
    let review = current;
    if (description !== undefined) review = await describe(tx, review, { description });
    if (reviewers) {
      const set = reviewers(reviewersOf(review)).filter((one) => one.id !== current.author);
      ({ review } = await restaff(tx, review, { set, removes: () => true }));
    }
    const isNewAuthor = author !== undefined && author !== current.author;
    return isNewAuthor ? reassign(tx, review, author) : review;
  });
}
