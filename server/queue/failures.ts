import type { Task } from '../../models/db/schemas/system.ts';
import { unindexed } from '../../models/db/unindexed.ts';
import type { Context, Transaction } from '../core/context.ts';
import type { Erasure } from '../core/erasure.ts';
import { transact } from '../core/transact.ts';
import type { Subject } from './tasks.ts';

/** The review that a task is about, since its failure is as private as that review. */
export function reviewOf({ payload }: Task): number | null {
  return 'review' in payload && typeof payload.review === 'number' ? payload.review : null;
}

/** Takes a task off the queue, and keeps it for administrators. */
export function keepFailure(
  ctx: Context,
  task: Task,
  { canRetry, ...told }: Subject & { reason: string; canRetry: boolean },
): Promise<void> {
  const { id, type, actor, attempts } = task;
  // A payload can hold credentials, so it is kept only if the task can be retried.
  const payload = canRetry ? task.payload : null;
  const failure = { id, type, actor, attempts, payload, ...told };
  return transact(ctx, async (tx) => {
    const isStillMine = (await tx.db.tasks.delete({ id, attempts })) > 0;
    if (isStillMine) await tx.db.failedTasks.insert({ ...failure, failed: new Date() });
  });
}

export async function hasFailed({ db }: Context, id: string): Promise<boolean> {
  return (await db.failedTasks.findOne({ id })) !== null;
}

export function forgetFailure({ db }: Transaction, id: string): Promise<number> {
  return db.failedTasks.delete({ id });
}

export function eraseFailures({ db }: Transaction, { review }: Erasure): Promise<number> {
  return db.failedTasks.delete(unindexed({ review }));
}
