import { route } from '../../../http/route.ts';
import { listActivity } from './queries.ts';

export const activityRoutes = [
  route('GET /activity', (ctx, { query }) => listActivity(ctx, query)),

  route('GET /reviews/:id/activity', (ctx, { params, query }) =>
    listActivity(ctx, { ...query, stream: `review-${params.id}` }),
  ),
];
