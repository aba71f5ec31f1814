import { setImmediate as nextTurn } from 'node:timers/promises';
import type { App } from '../../core/context.ts';
import { giveWayToWrites } from '../../core/give-way.ts';
import { Round } from './round.ts';

const MAX_IN_ROUND = 250;
/** A round takes several rooms only from a long queue, since a slow one delays the rest. */
const ROUNDS_PER_QUEUE = 16;
/** With more jobs than this, they pause for writes. */
const CROWD = 50;
const SLICE_MS = 1;

interface Job {
  run(round: Round): Promise<void>;
  fail(error: unknown): void;
}

/**
 * Queues the reading of rooms, so that a crowd shares its reads and delays no write. A job's round
 * always begins after the job was added.
 */
export class Rounds {
  readonly #app: App;
  /** By room. */
  readonly #waiting = new Map<string, Job[]>();
  #unfinished = 0;
  #freeLanes: number;

  /** `lanes` is how many rounds run at once. */
  constructor(app: App, lanes: number) {
    this.#app = app;
    this.#freeLanes = lanes;
  }

  run<Result>(room: string, work: (round: Round) => Promise<Result>): Promise<Result> {
    return new Promise((resolve, fail) => {
      const jobs = this.#waiting.get(room) ?? [];
      jobs.push({ run: (round) => work(round).then(resolve, fail), fail });
      this.#waiting.set(room, jobs);
      this.#unfinished += 1;
      if (this.#freeLanes > 0) void this.#drain();
    });
  }

  async #drain(): Promise<void> {
    this.#freeLanes -= 1;
    // Lets those who ask at the same moment join.
    await nextTurn();
    while (this.#waiting.size > 0) {
      const jobs = this.#take();
      try {
        await this.#app.database.snapshot(async (db, time) =>
          this.#serve(await Round.open(this.#app, db, time), jobs),
        );
      } catch (error) {
        for (const job of jobs) job.fail(error);
      }
      this.#unfinished -= jobs.length;
    }
    this.#freeLanes += 1;
  }

  /** Rooms take turns: one with more jobs than fit goes to the back. */
  #take(): Job[] {
    const enough = Math.min(MAX_IN_ROUND, this.#unfinished / ROUNDS_PER_QUEUE);
    const taken: Job[] = [];
    for (const [room, jobs] of this.#waiting) {
      this.#waiting.delete(room);
      taken.push(...jobs.splice(0, MAX_IN_ROUND - taken.length));
      if (jobs.length > 0) this.#waiting.set(room, jobs);
      if (taken.length >= enough) break;
    }
    return taken;
  }

  async #serve(round: Round, jobs: readonly Job[]): Promise<void> {
    let sliceEnd = 0;
    for (const job of jobs) {
      if (this.#unfinished > CROWD && performance.now() > sliceEnd) {
        await giveWayToWrites(this.#app);
        sliceEnd = performance.now() + SLICE_MS;
      }
      await job.run(round);
    }
  }
}
