import { route } from '../../../http/route.ts';
import { deleteBranch } from './commands.ts';
import { listRefs } from './queries.ts';

export const refRoutes = [
  route('GET /depots/:name/refs', async (ctx, { params, query }) => ({
    refs: await listRefs(ctx, params.name, query),
  })),

  route('DELETE /depots/:name/branches', async (ctx, { params, query }) => ({
    notes: await deleteBranch(ctx, params.name, query),
  })),
];
