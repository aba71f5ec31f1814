import { route } from '../../../http/route.ts';
import { signerOf } from '../../people/index.ts';
import { openDepot } from '../depots/index.ts';
import { presentFiles } from '../diffs/index.ts';
import { setDiscarded } from './discard.ts';
import { answerWithChanges } from './page.ts';
import { loadChange, presentChanges } from './queries.ts';

export const changeRoutes = [
  route('GET /changes', (ctx, { query }, exchange) => answerWithChanges(ctx, query, exchange)),

  route('GET /depots/:name/tags', async (ctx, { params }) => {
    const { depot } = await openDepot(ctx, params.name);
    return { tags: [...(await depot.tags())].map(([name, commit]) => ({ name, commit })) };
  }),

  route('GET /changes/:id', async (ctx, { params }) => {
    const change = await loadChange(ctx, params.id);
    const signature = await ctx.app.depots.open(change.depot).signatureOf(change.commit);
    const verifiedAs = await signerOf(ctx, signature);
    return {
      changes: (await presentChanges(ctx, [change])).map((one) => ({ ...one, verifiedAs })),
    };
  }),

  route('PUT /changes/:id/discarded', async (ctx, { params, body }) => ({
    changes: await presentChanges(ctx, [await setDiscarded(ctx, params.id, body.discarded)]),
  })),

  route('GET /changes/:id/files', async (ctx, { params, query }) => {
    const change = await loadChange(ctx, params.id);
    const files = await ctx.app.depots.open(change.depot).changedFiles(change.base, change.commit);
    return presentFiles(ctx, change, files, query.max);
  }),
];
