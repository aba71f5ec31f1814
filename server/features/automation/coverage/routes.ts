import { route } from '../../../http/route.ts';
import { listCoverage } from './queries.ts';

export const coverageRoutes = [
  route('GET /reviews/:id/coverage', async (ctx, { params, query }) => ({
    files: await listCoverage(ctx, params.id, query.version),
  })),
];
