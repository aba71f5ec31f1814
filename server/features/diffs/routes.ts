import { Download, route } from '../../http/route.ts';
import { openDepot } from '../depots/index.ts';
import { openContent } from './file-diff.ts';
import { contentsHolding, loadAskedDiff } from './queries.ts';

export const diffRoutes = [
  route('GET /depots/:name/diff', async (ctx, { params, query }) => {
    const { depot } = await openDepot(ctx, params.name);
    return { diff: await loadAskedDiff(ctx, depot, query) };
  }),

  route('GET /depots/:name/matches', async (ctx, { params, query }) => {
    const { depot } = await openDepot(ctx, params.name);
    return { ids: await contentsHolding(ctx, depot, query.ids ?? [], query.text ?? '') };
  }),

  route('GET /depots/:name/contents/:id', async (ctx, { params, query }) => {
    const { depot } = await openDepot(ctx, params.name);
    const { size, stream } = await openContent(depot, params.id);
    return new Download(query.filename ?? params.id, size, stream());
  }),
];
