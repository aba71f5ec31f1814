import type { ReviewFilter } from '../../../../models/contracts/reviews/review-filters.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import type { Context } from '../../../core/context.ts';
import { listReviews } from '../reviews/index.ts';

/** The open reviews that the actor may see, newest first, read a page at a time. */
export async function* openReviews(
  ctx: Context,
  filter: ReviewFilter = {},
): AsyncGenerator<Review> {
  let after: number | undefined;
  do {
    const page = await listReviews(ctx, { ...filter, tab: 'opened', after });
    yield* page;
    after = page.at(-1)?.id;
  } while (after !== undefined);
}
