import { setTimeout as sleep } from 'node:timers/promises';
import type { Unprojected } from '../../models/db/schemas/system.ts';
import { type App, type Context, contextFor, SYSTEM } from './context.ts';
import { postpone, projectRows } from './late-projection.ts';
import { asUnavailable } from './outages.ts';
import { sharedRead } from './shared-read.ts';
import { transact } from './transact.ts';

declare module './context.ts' {
  interface App {
    projector: Projector;
  }
}

const BATCH_SIZE = 100;
/** A comment reaches its watchers first, and those that follow it join its batch. */
const PAUSE_MS = 50;
/** With more waiting than this, writers wait too, or the feeds would fall ever further behind. */
const MAX_WAITING = 5 * BATCH_SIZE;

/** Projects the events that were left for later, by any process. */
export class Projector {
  readonly #app: () => App;
  #pause: Promise<void> | undefined;
  /** How many rows this process has stored that no finished round has covered. */
  #waiting = 0;

  /** Resolves once all that was stored before the call is projected, or has failed to be. */
  readonly catchUp = sharedRead(() => this.#round());

  /** The app is passed as a function, since it is built after its projector. */
  constructor(app: () => App) {
    this.#app = app;
  }

  /** Call it after storing a row. */
  async noteStored(): Promise<void> {
    this.#pause ??= sleep(PAUSE_MS).then(() => {
      this.#pause = undefined;
      return this.catchUp();
    });
    if (++this.#waiting > MAX_WAITING) await this.catchUp();
  }

  async stop(): Promise<void> {
    await this.#pause;
    if (this.#waiting > 0) await this.catchUp();
  }

  async #round(): Promise<void> {
    const system = contextFor(this.#app(), SYSTEM);
    const covered = this.#waiting;
    const due = { due: { $lte: new Date() } };
    const oldest = { sort: { due: 1 }, limit: BATCH_SIZE } as const;
    try {
      for (let isFull = true; isFull; ) {
        const ids = await system.db.unprojected.pluck('id', due, oldest);
        if (ids.length > 0) await this.#project(system, ids);
        isFull = ids.length === BATCH_SIZE;
      }
    } catch (error) {
      system.app.log.warn({ err: error }, 'Events are left for the next round of projection');
    } finally {
      this.#waiting -= covered;
    }
  }

  async #project(system: Context, ids: string[]): Promise<void> {
    const read = ({ db }: Context): Promise<Unprojected[]> =>
      db.unprojected.find({ id: { $in: ids } }, { sort: { at: 1 } });
    try {
      await transact(system, async (tx) => projectRows(tx, await read(tx)));
    } catch (error) {
      if (asUnavailable(error)) throw error;
      if (ids.length > 1) {
        for (const id of ids) await this.#project(system, [id]);
        return;
      }
      system.app.log.error({ err: error }, 'Events could not be projected');
      for (const row of await read(system)) await postpone(system, row);
    }
  }
}

/** For whoever reads a projection or changes its rules: every acknowledged comment comes first. */
export async function awaitProjections({ app, db }: Context): Promise<void> {
  // A snapshot or a transaction has its moment already.
  if (db === app.database.tables) await app.projector.catchUp();
}
