import { join } from 'node:path';
import type { Logger } from 'pino';
import type { Piscina } from 'piscina';
import type { Context } from '../core/context.ts';
import { FairTurns } from '../core/fair-turns.ts';
import { packageRoot } from '../core/package.ts';
import { type JobInput, type JobName, type JobResult, runJob } from './jobs.ts';

declare module '../core/context.ts' {
  interface App {
    threads: Threads;
  }
}

/** Less than this takes about a millisecond, which is no more than the way to a thread and back. */
export const HEAVY_BYTES = 256 * 1024;

const THREADS = 2;
/** An idle server gives the threads' memory back. */
const IDLE_MS = 60_000;
/** On Linux the threads yield the processor to the main one. */
const NICENESS = 15;

function threadModule(): string {
  const isBuilt = !import.meta.url.endsWith('.ts');
  return join(packageRoot, isBuilt ? 'dist/server/thread.js' : 'server/threads/from-sources.js');
}

/** The bytes in a job's input. Arrays are not searched, since no file is ever inside one. */
function bytesIn(value: unknown): Uint8Array[] {
  if (value instanceof Uint8Array) return [value];
  return value?.constructor === Object ? Object.values(value).flatMap(bytesIn) : [];
}

export function isHeavy(input: object, passes = 1): boolean {
  return bytesIn(input).reduce((sum, { length }) => sum + length, 0) * passes > HEAVY_BYTES;
}

/** Runs jobs on large files in worker threads, so that no comment waits for one. */
export class Threads {
  readonly #log: Logger;
  /** The callers have had a turn of their own kind, so nothing is refused here. */
  readonly #turns = new FairTurns('jobs', {
    atOnce: THREADS,
    perUser: 1,
    perDestination: Infinity,
    waiting: Infinity,
    waitingPerUser: Infinity,
  });
  #pool: Promise<Piscina> | undefined;

  constructor(log: Logger) {
    this.#log = log;
  }

  async #startPool(): Promise<Piscina> {
    const { Piscina } = await import('piscina');
    const pool = new Piscina({
      filename: threadModule(),
      minThreads: 0,
      maxThreads: THREADS,
      idleTimeout: IDLE_MS,
      niceIncrement: process.platform === 'linux' ? NICENESS : 0,
      atomics: 'disabled',
      recordTiming: false,
    });
    return pool.on('error', (error) => this.#log.error({ err: error }, 'A thread failed'));
  }

  /**
   * Runs a job here if it is light, and else in a thread, which takes the large buffers of `input`
   * away. `passes` is about how often the job reads those.
   */
  async run<Name extends JobName>(
    { actor }: Pick<Context, 'actor'>,
    name: Name,
    input: JobInput<Name>,
    passes = 1,
  ): Promise<JobResult<Name>> {
    if (!isHeavy(input, passes)) return runJob(name, input);
    const transferList = bytesIn(input)
      .filter(({ length, buffer }) => length > HEAVY_BYTES && length === buffer.byteLength)
      .map(({ buffer }) => buffer as ArrayBuffer);
    return this.#turns.run({ user: actor.id }, async () => {
      this.#pool ??= this.#startPool();
      return (await this.#pool).run({ name, input }, { transferList });
    });
  }

  async stop(): Promise<void> {
    await (await this.#pool)?.destroy();
  }
}
