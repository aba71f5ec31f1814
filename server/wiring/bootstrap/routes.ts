import { route } from '../../http/route.ts';
import { loadReviewBootstrap } from './queries.ts';

export const bootstrapRoutes = [
  route('GET /reviews/:id/opening', async (ctx, { params, query }) => ({
    opening: await loadReviewBootstrap(ctx, params.id, query),
  })),
];
