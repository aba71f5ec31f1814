import { route } from '../../http/route.ts';
import { openDepot } from '../depots/index.ts';
import { presentFiles } from '../diffs/index.ts';
import { listChanges } from './listing.ts';
import { loadChange, presentChanges } from './queries.ts';
import { BadRange } from './range.ts';

export const changeRoutes = [
  route('GET /changes', async (ctx, { query }, { response }) => {
    try {
      const { changes, remote } = await listChanges(ctx, query);
      const lastSeen = changes.at(-1)?.id ?? null;
      return { changes: await presentChanges(ctx, changes), lastSeen, remote };
    } catch (error) {
      if (error instanceof BadRange) response.set('X-Swarm-Range-Error', 'Range Syntax Error');
      throw error;
    }
  }),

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
    return presentFiles(change, files, query.max);
  }),
];
