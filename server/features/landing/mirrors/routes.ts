import type { MirrorView } from '../../../../models/contracts/landing/mirrors.ts';
import { type Context, route } from '../../../http/route.ts';
import { describeMirror } from '../../repositories/index.ts';
import { answerHook, dismissReports, fetchNow, makePrimary, renewHook } from './commands.ts';
import { listMirrors, loadMirror, presentMirror } from './queries.ts';
import { createMirror, deployKeyOf, setMirror } from './set-up.ts';

async function replyWith(ctx: Context, depot: string): Promise<{ mirrors: MirrorView[] }> {
  return { mirrors: [presentMirror(ctx, describeMirror(await loadMirror(ctx, depot)))] };
}

export const mirrorRoutes = [
  route('GET /mirrors', async (ctx) => ({ mirrors: await listMirrors(ctx) })),

  route('POST /mirrors', async (ctx, { body }) => {
    await createMirror(ctx, body);
    return replyWith(ctx, body.name);
  }),

  route('POST /mirrors/keys', async (ctx, { body: { name } }) => ({
    key: `${(await deployKeyOf(ctx, name)).key} waggle-${name}`,
  })),

  route('POST /mirrors/hooks/:token', async (ctx, { params }) => {
    await answerHook(ctx, params.token);
    return {};
  }),

  route('PUT /depots/:name/mirror', async (ctx, { params, body }) => {
    await setMirror(ctx, params.name, body);
    return replyWith(ctx, params.name);
  }),

  route('DELETE /depots/:name/mirror', async (ctx, { params, query }) => {
    await makePrimary(ctx, params.name, query.force);
    return {};
  }),

  route('POST /depots/:name/mirror/fetch', async (ctx, { params }) => {
    await fetchNow(ctx, params.name);
    return replyWith(ctx, params.name);
  }),

  route('POST /depots/:name/mirror/hook', async (ctx, { params }) => ({
    url: await renewHook(ctx, params.name),
  })),

  route('DELETE /depots/:name/mirror/reports', async (ctx, { params }) => {
    await dismissReports(ctx, params.name);
    return replyWith(ctx, params.name);
  }),
];
