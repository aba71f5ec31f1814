import { authorize } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict } from '../../../core/errors.ts';
import { deleteSubmitted } from '../changes/index.ts';
import { deleteDepot, loadDepot } from '../depots/index.ts';

/** Frees the name of a failed import. A depot that holds work is archived, never removed. */
export async function removeFailedDepot(ctx: Context, name: string): Promise<void> {
  authorize(ctx.actor, 'depot.manage');
  const depot = await loadDepot(ctx, name);
  if (depot.status !== 'failed') {
    throw new Conflict(
      'Only a depot whose import failed can be removed. Archive this one instead.',
    );
  }
  await ctx.app.depots.remove(depot.name);
  await deleteSubmitted(ctx, depot.name);
  await deleteDepot(ctx, depot);
}
