import { join } from 'node:path';
import type { Logger } from 'pino';
import type { Piscina } from 'piscina';
import type { Context } from '../core/context.ts';
import { FairTurns } from '../core/fair-turns.ts';
import { packageRoot } from '../core/package.ts';
import { JOB_MS, type Skipped } from './budget.ts';
import type { JobInput, JobName, JobResult } from './jobs.ts';

declare module '../core/context.ts' {
  interface App {
    syntax: Syntax;
  }
}

const THREADS = 2;
/** A parser's memory never shrinks, so an idle thread is ended. */
const IDLE_MS = 5 * 60_000;
/** On Linux the threads yield the processor to the main one. */
const NICENESS = 15;

function threadModule(): string {
  const isBuilt = !import.meta.url.endsWith('.ts');
  return join(packageRoot, isBuilt ? 'dist/server/parser.js' : 'server/syntax/from-sources.js');
}

/** Runs tree-sitter in threads of its own, so that no diff waits for a parser that hangs. */
export class Syntax {
  readonly #log: Logger;
  /** The callers have had a turn of their own kind, so nothing is refused here. */
  readonly #turns = new FairTurns('parsers', {
    atOnce: THREADS,
    perUser: 1,
    perDestination: Infinity,
    waiting: Infinity,
    waitingPerUser: Infinity,
  });
  #pool: Promise<Piscina> | undefined;
  #isStopped = false;

  constructor(log: Logger) {
    this.#log = log;
  }

  get isStopped(): boolean {
    return this.#isStopped;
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
    return pool.on('error', (error) => this.#log.error({ err: error }, 'A parser failed'));
  }

  /** Runs a job of `jobs.ts` in the caller's turn. One that overruns is ended with its thread. */
  run<Name extends JobName>(
    { actor }: { actor: Pick<Context['actor'], 'id'> },
    name: Name,
    input: JobInput<Name>,
    budgetMs = JOB_MS,
  ): Promise<JobResult<Name> | Skipped> {
    return this.#turns.run({ user: actor.id }, async () => {
      if (this.#isStopped) return { skipped: 'time' };
      this.#pool ??= this.#startPool();
      const pool = await this.#pool;
      try {
        return await pool.run({ name, input }, { signal: AbortSignal.timeout(budgetMs) });
      } catch (error) {
        if (!this.#isStopped) this.#log.warn({ err: error, job: name }, 'A parser was stopped');
        return { skipped: 'time' };
      }
    });
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    await (await this.#pool)?.destroy();
  }
}
