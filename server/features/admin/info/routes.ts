import { withFreshDirectory } from '../../../access/directory.ts';
import { route } from '../../../http/route.ts';
import { listCaches, verifyCaches } from './caches.ts';
import { listHelp, loadHelp } from './help.ts';
import { readLog } from './log.ts';
import { ABOUT, loadRuntime } from './runtime.ts';

export const infoRoutes = [
  route('GET /about', async () => ({ about: ABOUT })),
  route('GET /info/log', async (ctx) => ({ entries: await readLog(ctx) })),
  route('GET /info/runtime', async (ctx) => ({ runtime: await loadRuntime(ctx) })),
  route('GET /caches', async (ctx) => ({ caches: await listCaches(ctx) })),

  route('POST /caches/verify', async (ctx, { body }) => {
    await verifyCaches(ctx, body.context);
    return { caches: await listCaches(await withFreshDirectory(ctx)) };
  }),

  route('GET /help', async () => ({ pages: await listHelp() })),
  route('GET /help/:page', (_ctx, { params }) => loadHelp(params.page)),
];
