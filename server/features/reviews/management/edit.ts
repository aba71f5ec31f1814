import type { Reviewer } from '../../../../models/contracts/people/principals.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { reviewersOf } from '../../../../models/rules/reviews/reviewers.ts';
import type { Context } from '../../../core/context.ts';
import { transactOnReview } from '../reviews/index.ts';
import { describe, reassign } from './details.ts';
import { changeReviewers, checkNoneRetained } from './reviewers.ts';

export interface ReviewEdit {
  description?: string;
  author?: string;
  /** Maps the current reviewers to the wanted ones. */
  reviewers?(current: Reviewer[]): Reviewer[];
}

/** Makes all of the changes or none. The author comes last, since they may be giving up a right. */
export function editReview(ctx: Context, id: number, edit: ReviewEdit): Promise<Review> {
  const { description, author, reviewers } = edit;
  return transactOnReview(ctx, id, async (tx, current) => {
    let review = current;
    if (description !== undefined) review = await describe(tx, review, { description });
    const isNewAuthor = author !== undefined && author !== current.author;
    if (reviewers) {
      const wanted = reviewers(reviewersOf(review));
      // An author who is replaced in the same call stays as a reviewer in any case.
      const set = wanted.filter(
        (one) => !(isNewAuthor && one.id === current.author && !one.required),
      );
      review = checkNoneRetained(
        'reviewers',
        await changeReviewers(tx, review, { set, removes: () => true }),
      );
    }
    return isNewAuthor ? reassign(tx, review, author) : review;
  });
}
