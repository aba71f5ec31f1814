// The calls that take a content by its id.
import type { Context } from '../../../core/context.ts';
import type { Depot } from '../../../depot/depot.ts';
import { Download, route } from '../../../http/route.ts';
import { openDepot } from '../depots/index.ts';
import { contentsHolding, loadDiffReply, missingContent, openContent } from '../diffs/index.ts';
import { hiddenObjects } from '../reachability/index.ts';

/** Opens a depot for reading these contents. One that is hidden is refused as a missing one is. */
async function openWith(
  ctx: Context,
  name: string,
  asked: readonly (string | undefined)[],
): Promise<Depot> {
  const { info, depot } = await openDepot(ctx, name);
  const ids = asked.filter((id) => id !== undefined);
  const hidden = await hiddenObjects(ctx, info.name, ids);
  const refused = ids.find((id) => hidden.has(id));
  if (refused) throw missingContent(refused);
  return depot;
}

export const contentRoutes = [
  route('GET /depots/:name/diff', async (ctx, { params, query }) => {
    const { left, right, leftBase, rightBase } = query;
    const depot = await openWith(ctx, params.name, [left, right, leftBase, rightBase]);
    return { diff: await loadDiffReply(ctx, depot, query) };
  }),

  route(
    'GET /depots/:name/matches',
    async (ctx, { params, query: { ids = [], text = '', encoding } }) => ({
      ids: await contentsHolding(ctx, await openWith(ctx, params.name, ids), ids, text, encoding),
    }),
  ),

  route('GET /depots/:name/contents/:id', async (ctx, { params: { name, id }, query }) => {
    const { size, stream } = await openContent(await openWith(ctx, name, [id]), id);
    return new Download(query.filename ?? id, size, stream());
  }),
];
