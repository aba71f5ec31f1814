import { route } from '../../../http/route.ts';
import { listLocks, unlockFile } from './locks.ts';

export const lockRoutes = [
  route('GET /depots/:name/locks', async (ctx, { params }) => ({
    locks: await listLocks(ctx, params.name),
  })),

  route('DELETE /depots/:name/locks/:id', async (ctx, { params: { name, id }, query }) => ({
    locks: [await unlockFile(ctx, name, { id, force: query.force })],
  })),
];
