import { unindexed } from '../../../../models/db/unindexed.ts';
import { authorize } from '../../../access/policy.ts';
import { digest, newSecret } from '../../../access/secrets.ts';
import { publicUrl } from '../../../core/address.ts';
import type { Context } from '../../../core/context.ts';
import { NotFound, Unavailable } from '../../../core/errors.ts';
import type { Reactions } from '../../../core/reactions.ts';
import { earlierRun, transact, transactWithSecret } from '../../../core/transact.ts';
import {
  fetchAndWait,
  openDepotForWriting,
  removeMirror,
  requestFetch,
  updateMirror,
} from '../../repositories/index.ts';
import { loadMirror } from './queries.ts';

export async function fetchNow(ctx: Context, name: string): Promise<void> {
  await openDepotForWriting(ctx, name);
  const { depot } = await loadMirror(ctx, name);
  await fetchAndWait(ctx.app, depot);
  const { problem } = await loadMirror(ctx, depot);
  if (problem) throw new Unavailable(problem.text);
}

/** Returns the address, which is not stored and so cannot be shown again. */
export async function renewHook(ctx: Context, name: string): Promise<string> {
  authorize(ctx.actor, 'depot.manage');
  authorize(ctx.actor, 'site.grant');
  const secret = newSecret();
  await transactWithSecret(ctx, 'a webhook address', async (tx) => {
    const { depot } = await loadMirror(tx, name);
    await updateMirror(tx, depot, { $set: { hook: digest(secret) } });
  });
  return `${publicUrl(ctx.app.settings)}/api/v11/mirrors/hooks/${secret}`;
}

/** A call only triggers a fetch, so its body is never trusted or read. */
export async function answerHook(ctx: Context, secret: string): Promise<void> {
  const mirror = await ctx.db.mirrors.findOne(unindexed({ hook: digest(secret) }));
  if (!mirror) throw new NotFound('No mirror has this webhook address.');
  await requestFetch(ctx.app, mirror.depot);
}

export function dismissReports(ctx: Context, name: string): Promise<void> {
  authorize(ctx.actor, 'depot.manage');
  return transact(ctx, async (tx) => {
    const { depot } = await loadMirror(tx, name);
    await updateMirror(tx, depot, { $set: { rewrites: [], rejection: null } });
  });
}

/** Forgets the upstream and its credentials. `force` is for an upstream that is gone already. */
export async function makePrimary(ctx: Context, name: string, force = false): Promise<void> {
  authorize(ctx.actor, 'depot.manage');
  if (await earlierRun(ctx)) return;
  const { depot } = await loadMirror(ctx, name);
  if (!force) await fetchNow(ctx, depot);
  await transact(ctx, (tx) => removeMirror(tx, depot));
}

export const mirrorReactions: Reactions = {
  // A depot whose import failed takes its mirror with it.
  'depot.removed': (tx, { depot }) => removeMirror(tx, depot.name),
};
