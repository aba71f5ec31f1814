import { route } from '../../http/route.ts';
import { loadOpening } from './queries.ts';

export const openingRoutes = [
  route('GET /reviews/:id/opening', async (ctx, { params, query }) => ({
    opening: await loadOpening(ctx, params.id, query),
  })),
];
