import { route } from '../../../http/route.ts';
import { setDepotAccess } from './access.ts';
import { createDepot, editDepot } from './commands.ts';
import { listDepots, loadDepot, openDepot, presentDepot } from './queries.ts';
import { loadRules, setRules } from './rules.ts';

export const depotRoutes = [
  route('GET /depots', async (ctx) => ({ depots: await listDepots(ctx) })),

  route('GET /depots/:name', async (ctx, { params }) => ({
    depots: [presentDepot(ctx, await loadDepot(ctx, params.name))],
  })),

  route('POST /depots', async (ctx, { body }) => {
    const { depot } = await createDepot(ctx, body);
    return { depots: [presentDepot(ctx, depot)] };
  }),

  route('PATCH /depots/:name', async (ctx, { params, body }) => ({
    depots: [presentDepot(ctx, await editDepot(ctx, params.name, body))],
  })),

  route('PUT /depots/:name/access', async (ctx, { params, body }) => ({
    depots: [presentDepot(ctx, await setDepotAccess(ctx, params.name, body))],
  })),

  route('GET /depots/:name/rules', (ctx, { params }) => loadRules(ctx, params.name)),

  route('PUT /depots/:name/rules', (ctx, { params, body }) => setRules(ctx, params.name, body)),

  route('GET /depots/:name/branches', async (ctx, { params }) => {
    const { depot } = await openDepot(ctx, params.name);
    const heads = await depot.branches();
    return { branches: [...heads].map(([name, commit]) => ({ name, commit })) };
  }),
];
