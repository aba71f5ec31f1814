import { unindexed } from '../../../../models/db/unindexed.ts';
import type { Context } from '../../../core/context.ts';
import { Outage, Unavailable } from '../../../core/errors.ts';
import { withLease } from '../../../core/lease.ts';
import { transact } from '../../../core/transact.ts';
import { enqueue, type TaskHandler } from '../../../queue/tasks.ts';
import { holdDepot } from '../../repositories/index.ts';
import { BACKUP_LEASE } from './backup.ts';

declare module '../../../../models/db/records.ts' {
  interface TaskPayloads {
    'depot.tidy': { depot: string };
  }
}

/** Queues the depots that have grown too much to wait for the night. */
export async function planTidying(ctx: Context): Promise<void> {
  for (const depot of await ctx.db.depots.distinct('name', unindexed({ status: 'ready' }))) {
    if (!(await ctx.app.depots.needsRepack(depot))) continue;
    await transact(ctx, async (tx) => {
      if (await tx.db.tasks.findOne({ type: 'depot.tidy', 'payload.depot': depot })) return;
      await enqueue(tx, 'depot.tidy', { depot });
    });
  }
}

/** A backup reads packs without the depot's lease, so repacking waits for the backup's lease. */
export const tidyDepot: TaskHandler<'depot.tidy'> = {
  lane: 'care',
  run(ctx, { depot }, stopping): Promise<void> {
    const { depots } = ctx.app;
    return withLease(ctx.db, BACKUP_LEASE, async () => {
      await holdDepot(ctx, depot, async () => {
        await depots.open(depot).clearStaleLocks();
        await depots.repack(depot, stopping);
      });
      await depots.indexHistory(depot, stopping);
    }).catch((error: unknown) => {
      // The lease was busy, so let the queue retry.
      throw error instanceof Unavailable ? new Outage(error.message) : error;
    });
  },
};
