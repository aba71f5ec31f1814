import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { inMilliseconds, now } from '../../../core/clock.ts';
import { type App, contextFor, SYSTEM } from '../../../core/context.ts';
import { packageVersion } from '../../../core/package.ts';
import { reportQueue } from './status.ts';

declare module '../../../core/context.ts' {
  interface App {
    heartbeat: Heartbeat;
  }
}

/** A process that has been silent for this long counts as dead. */
const LIFE_MS = 10_000;
const PING_PATIENCE_MS = 20_000;
const PING_ERROR = "Git's receive hook did not reach the server. The log has what Git said.";

async function failAfter(delayMs: number): Promise<never> {
  await sleep(delayMs, undefined, { ref: false });
  throw new Error('Git did not answer.');
}

/** Keeps this process's row in the database. Other processes set its number of workers there. */
export class Heartbeat {
  readonly id = randomUUID();
  readonly #app: () => App;
  readonly #started = now();
  #configured: number | null = null;
  #pingError: string | null = null;

  constructor(app: () => App) {
    this.#app = app;
  }

  /** Renews the row, applies its number of workers, and reports any change to the rooms. */
  beat(): Promise<void> {
    const app = this.#app();
    return app.mutex.run('heartbeat', async () => {
      await this.#renew(app);
      await reportQueue(contextFor(app, SYSTEM));
    });
  }

  async #renew({ settings, configuration, queue, database, disks }: App): Promise<void> {
    const { workers } = settings.queue;
    const facts = {
      host: hostname(),
      pid: process.pid,
      version: packageVersion,
      started: this.#started,
      // A process that starts with no workers can still be given one.
      maxWorkers: Math.max(workers, 1),
      pingError: this.#pingError,
      shortage: await disks.shortage(),
      awaitsRestart: configuration.awaitsRestart,
      expires: inMilliseconds(LIFE_MS),
    };
    const update =
      workers === this.#configured
        ? { $set: facts, $setOnInsert: { workers: queue.workers } }
        : { $set: { ...facts, workers } };
    const row = await database.tables.processes.update({ id: this.id }, update, { upsert: true });
    this.#configured = workers;
    if (row && row.workers !== queue.workers) queue.setWorkers(row.workers);
  }

  /** Checks that Git's receive hook works. The next beat reports the result. */
  async ping(): Promise<void> {
    const { depots, log } = this.#app();
    try {
      await Promise.race([depots.ping(), failAfter(PING_PATIENCE_MS)]);
      this.#pingError = null;
    } catch (error) {
      if (!this.#pingError) log.error({ err: error }, "Git's receive hook does not work");
      this.#pingError = PING_ERROR;
    }
  }

  async end(): Promise<void> {
    // If the database is already gone, the row expires by itself.
    await this.#app()
      .database.tables.processes.delete({ id: this.id })
      .catch(() => undefined);
  }
}
