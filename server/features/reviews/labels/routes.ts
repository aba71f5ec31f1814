import { byUse } from '../../../../models/rules/reviews/labels.ts';
import { route } from '../../../http/route.ts';
import { listReviews, presentReview } from '../reviews/index.ts';
import { setLabels } from './commands.ts';

/** Labels have no list of their own, which could name those of private reviews. */
const RECENT_REVIEWS = 200;

export const labelRoutes = [
  route('PUT /reviews/:id/labels', async (ctx, { params, body }) => ({
    reviews: [presentReview(ctx, await setLabels(ctx, params.id, body))],
  })),

  route('GET /labels', async (ctx) => {
    const reviews = await listReviews(ctx, { resultOrder: 'updated', max: RECENT_REVIEWS });
    return { labels: byUse(reviews.map(({ labels = [] }) => labels)) };
  }),
];
