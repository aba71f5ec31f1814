import { route } from '../../../http/route.ts';
import { withCommentCounts } from './comment-counts.ts';
import { listActivity } from './queries.ts';

export const activityRoutes = [
  route('GET /activity', async (ctx, { query }) => {
    const page = await listActivity(ctx, query);
    return { ...page, activity: await withCommentCounts(ctx, page.activity) };
  }),

  route('GET /reviews/:id/activity', (ctx, { params, query }) =>
    listActivity(ctx, { ...query, stream: `review-${params.id}` }),
  ),
];
