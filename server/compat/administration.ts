import { z } from 'zod';
import { CacheChoice, type CacheView } from '../../models/contracts/info.ts';
import { blankable, Flag } from '../../models/contracts/primitives.ts';
import { ABOUT, listCaches, readLog, verifyCaches } from '../features/info/index.ts';
import { reloadSettings } from '../features/settings/index.ts';
import { listTasks, loadStatus, startWorker } from '../features/workers/index.ts';
import { besidePage, routeWith } from '../http/route.ts';

/** The calls that Swarm's about, info and home pages make, outside `/api`. */
export const administrationPageRoutes = [
  besidePage(routeWith('GET /about', { summary: 'Name the product' }, async () => ABOUT)),

  besidePage(
    routeWith('GET /info/log', { summary: 'Read the latest log entries' }, async (ctx) => ({
      entries: await readLog(ctx),
    })),
  ),

  routeWith('GET /queue/status', { summary: 'Count the workers' }, loadStatus),
  routeWith('GET /queue/tasks', { summary: 'List the tasks' }, listTasks),

  routeWith(
    'GET /queue/worker',
    { summary: 'Start a worker, if a slot is free', query: z.object({ retire: blankable(Flag) }) },
    async (ctx, { query }) => {
      const { workers, maxWorkers } = await loadStatus(ctx);
      // With every slot taken, all that is left to do is to look for due tasks.
      await startWorker(ctx, query.retire || workers === maxWorkers);
      return loadStatus(ctx);
    },
  ),
];

function verification(message: string, caches: readonly CacheView[]): object {
  const states = caches.map(({ context, verified }) => [
    context,
    verified ? { state: 'Done', progress: 100 } : { state: 'Not verified', progress: 0 },
  ]);
  return { isValid: true, messages: [message], data: Object.fromEntries(states) };
}

export const cacheRoutes = [
  routeWith('GET /cache/redis/verify', { summary: 'Get the status of the caches' }, async (ctx) =>
    verification('Successfully refreshed status.', await listCaches(ctx)),
  ),

  routeWith(
    'POST /cache/redis/verify',
    { summary: 'Verify the caches', query: CacheChoice, body: CacheChoice },
    async (ctx, { query, body }) => {
      const context = body.context ?? query.context;
      await verifyCaches(ctx, context);
      const message = `Successfully verified ${context ?? 'all'} Redis cache.`;
      return verification(message, await listCaches(ctx));
    },
  ),

  routeWith('DELETE /cache/config', { summary: 'Reload the settings' }, async (ctx) => {
    const { awaitsRestart } = await reloadSettings(ctx);
    const caveats = awaitsRestart.map((key) => `The setting ${key} needs a restart.`);
    return { isValid: true, messages: ['Successfully reloaded the config.', ...caveats] };
  }),
];
