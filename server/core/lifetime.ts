import { setTimeout as sleep } from 'node:timers/promises';

/** Collects what was started, to stop it all in reverse order. */
export class Lifetime {
  readonly #endings: (() => unknown)[] = [];
  #ended: Promise<void> | null = null;

  /** If `begin` fails halfway, what it had started by then is stopped. */
  static async start<Result>(begin: (lifetime: Lifetime) => Promise<Result>): Promise<Result> {
    const lifetime = new Lifetime();
    try {
      return await begin(lifetime);
    } catch (error) {
      await lifetime.end();
      throw error;
    }
  }

  /** What `work` starts is stopped when it is over. */
  static during<Result>(work: (lifetime: Lifetime) => Promise<Result>): Promise<Result> {
    const lifetime = new Lifetime();
    return work(lifetime).finally(() => lifetime.end());
  }

  onEnd(ending: () => unknown): void {
    this.#endings.push(ending);
  }

  keep<Thing>(thing: Thing, stop: (thing: Thing) => unknown): Thing {
    this.onEnd(() => stop(thing));
    return thing;
  }

  /** Runs `work` now, and again after each pause. It must handle its own errors. */
  repeat(pauseMs: number, work: () => Promise<unknown>): void {
    const ending = new AbortController();
    const loop = async (): Promise<void> => {
      while (!ending.signal.aborted) {
        await work();
        await sleep(pauseMs, undefined, { signal: ending.signal }).catch(() => undefined);
      }
    };
    const looping = loop();
    this.onEnd(() => {
      ending.abort();
      return looping;
    });
  }

  end(): Promise<void> {
    this.#ended ??= this.#runEndings();
    return this.#ended;
  }

  async #runEndings(): Promise<void> {
    for (const ending of this.#endings.reverse()) await ending();
  }
}
