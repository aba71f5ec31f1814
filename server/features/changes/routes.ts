import { route } from '../../http/route.ts';
import { presentFiles } from '../diffs/index.ts';
import { loadChange, presentChange } from './queries.ts';

export const changeRoutes = [
  route('GET /changes/:id', async (ctx, { params }) => ({
    changes: [await presentChange(ctx, await loadChange(ctx, params.id))],
  })),

  route('GET /changes/:id/files', async (ctx, { params, query }) => {
    const change = await loadChange(ctx, params.id);
    const files = await ctx.app.depots.open(change.depot).changedFiles(change.base, change.commit);
    return presentFiles(change, files, query.max);
  }),
];
