import { setTimeout as sleep } from 'node:timers/promises';

/** Runs the latest work for each key: at once, and then at most once in each pause. */
export class Throttle {
  readonly #pauseMs: number;
  readonly #onError: (error: unknown) => void;
  readonly #next = new Map<string, () => Promise<unknown>>();
  readonly #running = new Map<string, Promise<void>>();

  constructor(pauseMs: number, onError: (error: unknown) => void) {
    this.#pauseMs = pauseMs;
    this.#onError = onError;
  }

  run(key: string, work: () => Promise<unknown>): void {
    this.#next.set(key, work);
    if (!this.#running.has(key)) this.#running.set(key, this.#drain(key));
  }

  async settled(): Promise<void> {
    await Promise.all(this.#running.values());
  }

  async #drain(key: string): Promise<void> {
    for (let work = this.#next.get(key); work; work = this.#next.get(key)) {
      this.#next.delete(key);
      await work().catch(this.#onError);
      await sleep(this.#pauseMs);
    }
    this.#running.delete(key);
  }
}
