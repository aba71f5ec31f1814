import { route } from '../../../http/route.ts';
import { openDepot } from '../depots/index.ts';
import { presentFiles } from '../diffs/index.ts';
import { answerWithChanges } from './page.ts';
import { loadChange, presentChanges } from './queries.ts';

export const changeRoutes = [
  route('GET /changes', (ctx, { query }, exchange) => answerWithChanges(ctx, query, exchange)),

  route('GET /depots/:name/tags', async (ctx, { params }) => {
    const { depot } = await openDepot(ctx, params.name);
    return { tags: [...(await depot.tags())].map(([name, commit]) => ({ name, commit })) };
  }),

  route('GET /changes/:id', async (ctx, { params }) => ({
    changes: await presentChanges(ctx, [await loadChange(ctx, params.id)]),
  })),

  route('GET /changes/:id/files', async (ctx, { params, query }) => {
    const change = await loadChange(ctx, params.id);
    const files = await ctx.app.depots.open(change.depot).changedFiles(change.base, change.commit);
    return presentFiles(ctx, change, files, query.max);
  }),
];
