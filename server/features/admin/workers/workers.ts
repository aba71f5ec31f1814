import { authorize } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict } from '../../../core/errors.ts';
import { transact } from '../../../core/transact.ts';
import { liveProcesses } from './status.ts';

/**
 * Prefers this process, which applies the change at once. Another does so at its next heartbeat.
 */
async function changeWorkers(ctx: Context, by: 1 | -1, refusal: string): Promise<void> {
  const { heartbeat } = ctx.app;
  await transact(ctx, async (tx) => {
    const able = (await liveProcesses(tx)).filter(
      ({ workers, maxWorkers }) => workers + by >= 0 && workers + by <= maxWorkers,
    );
    const chosen = able.find(({ id }) => id === heartbeat.id) ?? able[0];
    if (!chosen) throw new Conflict(refusal);
    await tx.db.processes.update({ id: chosen.id }, { $inc: { workers: by } });
  });
  await heartbeat.beat();
}

export async function startWorker(ctx: Context, untilEmpty = false): Promise<void> {
  authorize(ctx.actor, 'site.manage');
  if (untilEmpty) ctx.app.queue.drain();
  else await changeWorkers(ctx, 1, 'Every worker is running. For more, raise queue.workers.');
}

export function retireWorker(ctx: Context): Promise<void> {
  authorize(ctx.actor, 'site.manage');
  return changeWorkers(ctx, -1, 'No worker is running.');
}

export async function pingHooks({ actor, app }: Context): Promise<void> {
  authorize(actor, 'site.manage');
  await app.heartbeat.ping();
  await app.heartbeat.beat();
}
