import { CacheChoice, type CacheView } from '../../../models/contracts/admin/info.ts';
import { listCaches, reloadSettings, verifyCaches } from '../../features/admin/index.ts';
import { routeWith } from '../../http/route.ts';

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
