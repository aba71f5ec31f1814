import type { Filter } from 'mongodb';
import type { Task } from '../../models/db/schemas/system.ts';
import { type Claim, type FairTurns, keysOf } from '../core/fair-turns.ts';
import { sharedRead } from '../core/shared-read.ts';

/** What a lane needs of its queue. */
export interface LaneHost {
  /** Leases the task that has been due the longest, among this lane's that match. */
  take(filter: Filter<Task>): Promise<Task | null>;
  putBack(task: Task, notes: Pick<Task, 'askedBy' | 'waitsFor'>): Promise<unknown>;
  claimOf(task: Task): Promise<Claim>;
  /** Runs the task in the background, and calls `onEnd` however that goes. */
  start(task: Task, onEnd: () => void): void;
}

/**
 * Starts the stored tasks of one kind as their turns come. A task that has to wait stays in the
 * database and holds no worker, so a backlog for a slow server costs others nothing.
 */
export class FairLane {
  readonly #turns: FairTurns;
  readonly #host: LaneHost;
  /** The users who have had a turn in this rotation. */
  readonly #served = new Set<Claim['user']>();

  /** Starts every task that has a turn now. */
  readonly fill = sharedRead(() => this.#fill());

  constructor(turns: FairTurns, host: LaneHost) {
    this.#turns = turns;
    this.#host = host;
  }

  async #fill(): Promise<void> {
    while (this.#turns.hasRoom) {
      const task = await this.#next();
      if (!task) return;
      const claim = await this.#host.claimOf(task);
      const release = this.#turns.tryTake(claim);
      if (release) {
        this.#served.add(claim.user);
        this.#host.start(task, release);
      } else await this.#host.putBack(task, { askedBy: claim.user, waitsFor: keysOf(claim) });
    }
  }

  async #next(): Promise<Task | null> {
    const task = await this.#host.take({
      askedBy: { $nin: [...this.#turns.fullUsers, ...this.#served] },
      waitsFor: { $nin: this.#turns.fullKeys },
    });
    if (task || this.#served.size === 0) return task;
    this.#served.clear();
    return this.#next();
  }
}
