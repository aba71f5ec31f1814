import { route } from '../../../http/route.ts';
import type { Feature } from '../../feature.ts';
import { addKey, listKeys, removeKey } from './keys.ts';
import { HOST_KEY, serverKey } from './server-keys.ts';

export const keys = {
  owns: ['sshKeys', 'serverKeys'],
  routes: [
    route('GET /keys', async (ctx) => {
      const own = await listKeys(ctx);
      const host = ctx.app.sshAddress ? await serverKey(ctx.app, HOST_KEY) : null;
      return { keys: own, hostFingerprint: host?.fingerprint ?? null };
    }),
    route('POST /keys', async (ctx, { body }) => ({ keys: [await addKey(ctx, body)] })),
    route('DELETE /keys/:id', async (ctx, { params }) => {
      await removeKey(ctx, params.id);
      return {};
    }),
  ],
} satisfies Feature;
