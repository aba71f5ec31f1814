import type { Logger } from 'pino';
import type { Context } from '../core/context.ts';
import { ThreadPool } from '../core/thread-pool.ts';
import { type JobInput, type JobName, type JobResult, runJob } from './jobs.ts';

declare module '../core/context.ts' {
  interface App {
    threads: Threads;
  }
}

/** Less than this takes about a millisecond, which is no more than the way to a thread and back. */
export const HEAVY_BYTES = 256 * 1024;

const IDLE_MS = 60_000;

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
  readonly #pool: ThreadPool;

  constructor(log: Logger) {
    const module = {
      built: 'dist/server/thread.js',
      fromSources: 'server/threads/from-sources.js',
    };
    this.#pool = new ThreadPool(log, { name: 'jobs', module, idleMs: IDLE_MS });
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
    return this.#pool.inTurn(actor.id, async (threads) => {
      return (await threads()).run({ name, input }, { transferList });
    });
  }

  async stop(): Promise<void> {
    await this.#pool.stop();
  }
}
