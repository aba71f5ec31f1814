import { setTimeout as sleep } from 'node:timers/promises';
import type { Task, TaskType } from '../../models/db/records.ts';
import { actorFor } from '../access/authenticate.ts';
import { systemActor } from '../access/directory.ts';
import { inMilliseconds } from '../core/clock.ts';
import { type App, contextFor } from '../core/context.ts';
import { Outage, Refusal, Unavailable } from '../core/errors.ts';
import { LEASE_MS, whileRenewing } from '../core/lease.ts';
import type { TaskHandlers } from './tasks.ts';

declare module '../core/context.ts' {
  interface App {
    queue: Queue;
  }
}

const POLL_MS = 1000;
const WAIT_POLL_MS = 25;
const MAX_ATTEMPTS = 5;
const FIRST_RETRY_MS = 500;

/** A fault is often a hiccup, with someone waiting. Another server needs longer to come back. */
function retryDelay({ settings }: App, attempts: number, isFault: boolean): number {
  if (isFault) return FIRST_RETRY_MS * 2 ** (attempts - 1);
  return settings.queue.retry_seconds * 1000 * 3 ** (attempts - 1);
}

/** Runs stored tasks. Taking one is a lease, so the task of a dead process comes due again. */
export class Queue {
  readonly #app: () => App;
  readonly #handlers: TaskHandlers;
  readonly #running = new Set<Promise<unknown>>();
  readonly #stopping = new AbortController();
  #idleWorkers = 0;
  #poller: NodeJS.Timeout | undefined;

  /** The app holds its queue, so the queue gets the app late. */
  constructor(app: () => App, handlers: TaskHandlers) {
    this.#app = app;
    this.#handlers = handlers;
  }

  start(workers: number): void {
    this.#idleWorkers = workers;
    this.#poller = setInterval(() => this.wake(), POLL_MS);
    this.wake();
  }

  /** Looks for a due task now, if a worker is free. */
  wake(): void {
    if (this.#idleWorkers === 0 || this.#stopping.signal.aborted) return;
    this.#idleWorkers -= 1;
    this.#track(this.#work())
      .catch((error: unknown) => this.#app().log.error({ err: error }, 'The queue is stuck'))
      .finally(() => {
        this.#idleWorkers += 1;
      });
  }

  /** Waits until a task is over, and runs it here rather than wait for a free worker. */
  async finish(id: string): Promise<void> {
    while ((await this.#app().database.tables.tasks.count({ id })) > 0) {
      if (this.#stopping.signal.aborted) {
        throw new Unavailable('The server is stopping. It will finish this when it is back.');
      }
      const task = await this.#take({ id });
      await (task ? this.#track(this.#run(task)) : sleep(WAIT_POLL_MS));
    }
  }

  async stop(): Promise<void> {
    clearInterval(this.#poller);
    this.#stopping.abort();
    await Promise.allSettled(this.#running);
  }

  #track<Result>(work: Promise<Result>): Promise<Result> {
    this.#running.add(work);
    return work.finally(() => this.#running.delete(work));
  }

  async #work(): Promise<void> {
    while (!this.#stopping.signal.aborted) {
      const task = await this.#take({});
      if (!task) return;
      this.wake();
      await this.#run(task);
    }
  }

  #take(filter: { id?: string }): Promise<Task | null> {
    return this.#app().database.tables.tasks.update(
      { ...filter, due: { $lte: new Date() } },
      { $set: { due: inMilliseconds(LEASE_MS) }, $inc: { attempts: 1 } },
      { sort: { due: 1 } },
    );
  }

  async #run<Type extends TaskType>(task: Task<Type>): Promise<void> {
    const app = this.#app();
    const { tasks } = app.database.tables;
    const handler = this.#handlers[task.type];
    const ctx = contextFor(
      app,
      await (task.actor === null ? systemActor(app) : actorFor(app, task.actor)),
    );
    // Whoever takes the task over raises `attempts`, and from then on this matches nothing.
    const mine = { id: task.id, attempts: task.attempts };

    try {
      await whileRenewing(
        (due) => tasks.update(mine, { $set: { due } }),
        () => handler.run(ctx, task.payload, this.#stopping.signal),
      );
    } catch (error) {
      if (this.#stopping.signal.aborted) {
        await tasks.update(mine, { $set: { due: new Date() }, $inc: { attempts: -1 } });
        return;
      }
      const isFault = !(error instanceof Refusal || error instanceof Outage);
      const facts = { task: task.type, attempt: task.attempts };
      if (isFault) app.log.error({ err: error, ...facts }, 'A task failed');
      if (!(error instanceof Refusal) && task.attempts < MAX_ATTEMPTS) {
        const due = inMilliseconds(retryDelay(app, task.attempts, isFault));
        await tasks.update(mine, { $set: { due } });
        return;
      }
      const reason = isFault ? 'It failed repeatedly. The server log says why.' : error.message;
      if (!handler.giveUp) app.log.warn({ ...facts, reason }, 'A task was given up');
      await handler.giveUp?.(ctx, task.payload, reason);
    }
    await tasks.delete(mine);
  }
}
