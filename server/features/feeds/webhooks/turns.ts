import { setTimeout as sleep } from 'node:timers/promises';

/** After this long, a second worker stops waiting for the receiver's current call. */
const SLOW_MS = 1000;

/** Lets one call at a time go to each receiver, so that a slow one holds a single worker. */
export class ReceiverLocks {
  /** For each call under way, whether it ends before it counts as slow. */
  readonly #calls = new Map<number, Promise<boolean>>();

  /** False if the call was not made, because the receiver is busy with a slow one. */
  async take(receiver: number, call: () => Promise<void>): Promise<boolean> {
    for (let other = this.#calls.get(receiver); other; other = this.#calls.get(receiver)) {
      if (!(await other)) return false;
    }
    const done = call().finally(() => this.#calls.delete(receiver));
    const ended = Promise.allSettled([done]).then(() => true);
    this.#calls.set(receiver, Promise.race([ended, sleep(SLOW_MS, false, { ref: false })]));
    await done;
    return true;
  }
}
