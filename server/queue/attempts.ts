import type { TaskType } from '../../models/db/records.ts';
import type { Task } from '../../models/db/schemas/system.ts';
import { inMilliseconds } from '../core/clock.ts';
import type { App, Context } from '../core/context.ts';
import { Outage, Refusal, Unavailable } from '../core/errors.ts';
import { LEASE_MS, whileRenewing } from '../core/lease.ts';
import { keepFailure, reviewOf } from './failures.ts';
import { putBack } from './store.ts';
import type { TaskHandler } from './tasks.ts';

const MAX_ATTEMPTS = 5;
const FIRST_RETRY_MS = 500;

/**
 * A bug's task is retried soon, since a user may be waiting. Another server needs longer to
 * recover.
 */
function retryDelay({ settings }: App, attempts: number, isFault: boolean): number {
  if (isFault) return FIRST_RETRY_MS * 2 ** (attempts - 1);
  return settings.queue.retry_seconds * 1000 * 3 ** (attempts - 1);
}

/** A worker that takes the task over raises `attempts`, so this filter then matches nothing. */
function whileOwn({ id, attempts }: Task): Pick<Task, 'id' | 'attempts'> {
  return { id, attempts };
}

/** Plans the next attempt, or gives the task up. */
async function followFailure<Type extends TaskType>(
  ctx: Context,
  task: Task<Type>,
  handler: TaskHandler<Type>,
  error: unknown,
): Promise<void> {
  const { app } = ctx;
  const { tasks } = app.database.tables;
  const mine = whileOwn(task);
  const isFault = !(error instanceof Refusal || error instanceof Outage);
  const facts = { task: task.type, attempt: task.attempts };
  if (isFault) app.log.error({ err: error, ...facts }, 'A task failed');
  if (!(error instanceof Refusal) && task.attempts < (handler.attempts ?? MAX_ATTEMPTS)) {
    const due = inMilliseconds(retryDelay(app, task.attempts, isFault));
    const reason = isFault ? 'It failed. The server log says why.' : error.message;
    await tasks.update(mine, { $set: { due, reason }, $unset: { taken: '' } });
    return;
  }
  // Taking the task did not wait for the disk, so a transaction might not see it as taken.
  // This write waits, and also renews the lease.
  if (!(await tasks.update(mine, { $set: { due: inMilliseconds(LEASE_MS) } }))) return;
  const reason = isFault ? 'It failed repeatedly. The server log says why.' : error.message;
  if (handler.expectsRefusals && error instanceof Refusal) {
    await handler.giveUp?.(ctx, task.payload, reason);
    await tasks.delete(mine);
    return;
  }
  const about = (await handler.describe?.(ctx, task.payload)) ?? { review: reviewOf(task) };
  // Whoever reads the log may be barred from that review.
  const told = about.review === null ? { ...about, reason } : {};
  app.log.warn({ ...facts, ...told }, 'A task was given up. The Queue tab has it');
  await handler.giveUp?.(ctx, task.payload, reason);
  return keepFailure(ctx, task, { ...about, reason, canRetry: !handler.giveUp });
}

/** The attempts at tasks that this process has taken. */
export class Attempts {
  readonly #underWay = new Set<AbortController>();
  #isStopped = false;

  stop(): void {
    this.#isStopped = true;
    for (const attempt of this.#underWay) attempt.abort();
  }

  async make<Type extends TaskType>(
    ctx: Context,
    task: Task<Type>,
    handler: TaskHandler<Type>,
  ): Promise<void> {
    const { app } = ctx;
    const { tasks } = app.database.tables;
    try {
      await whileRenewing(
        (due) => tasks.update(whileOwn(task), { $set: { due } }),
        () => this.#inTime(app, (signal) => handler.run(ctx, task.payload, signal)),
      );
    } catch (error) {
      return this.#isStopped ? putBack(app, task) : followFailure(ctx, task, handler, error);
    }
    await tasks.delete(whileOwn(task));
  }

  /** Gives work a signal that ends it when the server stops, or when its time is up. */
  async #inTime({ settings }: App, work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    if (this.#isStopped) throw new Unavailable('The server is stopping.');
    const seconds = settings.queue.worker_task_timeout;
    const attempt = new AbortController();
    const timer = setTimeout(() => attempt.abort(), seconds * 1000);
    this.#underWay.add(attempt);
    try {
      await work(attempt.signal);
    } catch (error) {
      if (!attempt.signal.aborted) throw error;
      throw new Unavailable(`It took longer than queue.worker_task_timeout allows: ${seconds} s.`);
    } finally {
      clearTimeout(timer);
      this.#underWay.delete(attempt);
    }
  }
}
