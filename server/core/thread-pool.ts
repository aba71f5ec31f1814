import { join } from 'node:path';
import type { Logger } from 'pino';
import type { Piscina } from 'piscina';
import { FairTurns } from './fair-turns.ts';
import { packageRoot } from './package.ts';

const THREADS = 2;
/** On Linux the threads yield the processor to the main one. */
const NICENESS = 15;

interface Options {
  name: string;
  /** The threads' module, from the package's root. */
  module: { built: string; fromSources: string };
  /** After this long an idle thread is ended, which gives its memory back. */
  idleMs: number;
}

/** Worker threads that start on first use, and that users take turns at. */
export class ThreadPool {
  readonly #log: Logger;
  readonly #options: Options;
  readonly #turns: FairTurns;
  #pool: Promise<Piscina> | undefined;

  constructor(log: Logger, options: Options) {
    this.#log = log;
    this.#options = options;
    // The callers have had a turn of their own kind, so nothing is refused here.
    this.#turns = new FairTurns(options.name, {
      atOnce: THREADS,
      perUser: 1,
      perDestination: Infinity,
      waiting: Infinity,
      waitingPerUser: Infinity,
    });
  }

  async #start(): Promise<Piscina> {
    const { name, module, idleMs } = this.#options;
    const { Piscina } = await import('piscina');
    const isBuilt = !import.meta.url.endsWith('.ts');
    const pool = new Piscina({
      filename: join(packageRoot, isBuilt ? module.built : module.fromSources),
      minThreads: 0,
      maxThreads: THREADS,
      idleTimeout: idleMs,
      niceIncrement: process.platform === 'linux' ? NICENESS : 0,
      atomics: 'disabled',
      recordTiming: false,
    });
    return pool.on('error', (err) => this.#log.error({ err, pool: name }, 'A thread failed'));
  }

  /** `work` gets the threads by calling `threads`, so that it may decide against starting them. */
  inTurn<Result>(
    user: string | null,
    work: (threads: () => Promise<Piscina>) => Promise<Result>,
  ): Promise<Result> {
    return this.#turns.run({ user }, () => work(() => (this.#pool ??= this.#start())));
  }

  async stop(): Promise<void> {
    await (await this.#pool)?.destroy();
  }
}
