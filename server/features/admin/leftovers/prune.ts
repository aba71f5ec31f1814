import type { EditRecord } from '../../../../models/db/schemas/editing.ts';
import { unindexed } from '../../../../models/db/unindexed.ts';
import { inMilliseconds } from '../../../core/clock.ts';
import type { Context } from '../../../core/context.ts';
import { Outage, Unavailable } from '../../../core/errors.ts';
import { withLease } from '../../../core/lease.ts';
import { transact } from '../../../core/transact.ts';
import { enqueue, type TaskHandler } from '../../../queue/tasks.ts';
import { holdDepot } from '../../repositories/index.ts';
import { BACKUP_LEASE } from '../backups/index.ts';

declare module '../../../../models/db/records.ts' {
  interface TaskPayloads {
    'depot.prune': { depot: string };
  }
}

/** Work outside a depot's lease, such as an archive, has this long to record what it has written. */
const GRACE_MS = 10 * 60 * 1000;

function commitsOf({ base, takenOut, stop }: EditRecord): string[] {
  const ofStop = stop ? [stop.floor, stop.update?.base ?? [], Object.values(stop.sides)] : [];
  return [base, ...takenOut.map((file) => file.base), ...ofStop.flat()];
}

/** What the database names, and no ref need lead to. An ended edit can be restored or reopened. */
async function neededIn({ db }: Context, depot: string): Promise<string[]> {
  const intent = await db.intents.findOne({ depot });
  return [
    ...(intent?.moves.flatMap(({ from, to }) => [from ?? [], to ?? []].flat()) ?? []),
    ...(await db.edits.find({ depot })).flatMap(commitsOf),
    ...(await db.archives.distinct('commit', unindexed({ depot }))),
  ];
}

/** Removes what refused and interrupted pushes left. The backup's lease keeps copies and repacks off. */
export function pruneDepot(
  ctx: Context,
  depot: string,
  { before, signal }: { before: Date; signal: AbortSignal },
): Promise<void> {
  return withLease(ctx.db, BACKUP_LEASE, () =>
    ctx.app.depots.prune(depot, {
      before,
      signal,
      needed: () => neededIn(ctx, depot),
      exclusively: (step) => holdDepot(ctx, depot, step),
    }),
  );
}

export const pruneTask: TaskHandler<'depot.prune'> = {
  lane: 'care',
  run: (ctx, { depot }, signal) =>
    pruneDepot(ctx, depot, { before: inMilliseconds(-GRACE_MS), signal }).catch(
      (error: unknown) => {
        // A lease was busy, so let the queue retry.
        throw error instanceof Unavailable ? new Outage(error.message) : error;
      },
    ),
};

export async function planPruning(ctx: Context): Promise<void> {
  for (const depot of await ctx.db.depots.distinct('name', unindexed({ status: 'ready' }))) {
    if (!(await ctx.app.depots.hasLeftovers(depot, inMilliseconds(-GRACE_MS)))) continue;
    await transact(ctx, async (tx) => {
      if (await tx.db.tasks.findOne({ type: 'depot.prune', 'payload.depot': depot })) return;
      await enqueue(tx, 'depot.prune', { depot });
    });
  }
}
