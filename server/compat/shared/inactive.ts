import { z } from 'zod';
import { blankable, Id } from '../../../models/contracts/primitives.ts';
import { Day } from '../../../models/contracts/reviews/review-filters.ts';
import { DescriptionEdit } from '../../../models/contracts/reviews/review-management.ts';
import type { ReviewSummary } from '../../../models/contracts/reviews/reviews.ts';
import { archiveInactive, summarizeReview } from '../../features/reviews/index.ts';
import { type Route, routeWith } from '../../http/route.ts';

const Inactivity = z.object({
  notUpdatedSince: Day,
  description: DescriptionEdit.shape.description,
  max: blankable(Id),
});

export function archiveRoute(name: string, shape: (review: ReviewSummary) => object): Route {
  const contract = { summary: 'Archive the reviews that nobody has touched', body: Inactivity };
  return routeWith(name, contract, async (ctx, { body }) => {
    const { archived, failed } = await archiveInactive(ctx, body);
    return {
      archivedReviews: archived.map((review) => shape(summarizeReview(ctx, review))),
      failedReviews: failed,
    };
  });
}
