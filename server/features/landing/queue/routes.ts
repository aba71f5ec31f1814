import { route } from '../../../http/route.ts';
import { listEntries } from './queries.ts';
import { moveToFront } from './reorder.ts';

export const queueRoutes = [
  route('GET /depots/:name/queue', async (ctx, { params }) => ({
    entries: await listEntries(ctx, params.name),
  })),

  route('POST /reviews/:id/queue/front', async (ctx, { params }) => ({
    entries: await listEntries(ctx, await moveToFront(ctx, params.id)),
  })),
];
