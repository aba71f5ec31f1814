import type { Logger } from 'pino';
import type { Context } from '../core/context.ts';
import { ThreadPool } from '../core/thread-pool.ts';
import { JOB_MS, type Skipped } from './budget.ts';
import type { JobInput, JobName, JobResult } from './jobs.ts';

declare module '../core/context.ts' {
  interface App {
    syntax: Syntax;
  }
}

/** A parser's memory never shrinks, so an idle thread is ended. */
const IDLE_MS = 5 * 60_000;

/** Runs tree-sitter in threads of its own, so that no diff waits for a parser that hangs. */
export class Syntax {
  readonly #log: Logger;
  readonly #pool: ThreadPool;
  #isStopped = false;

  constructor(log: Logger) {
    this.#log = log;
    const module = { built: 'dist/server/parser.js', fromSources: 'server/syntax/from-sources.js' };
    this.#pool = new ThreadPool(log, { name: 'parsers', module, idleMs: IDLE_MS });
  }

  get isStopped(): boolean {
    return this.#isStopped;
  }

  /** Runs a job of `jobs.ts` in the caller's turn. One that overruns is ended with its thread. */
  run<Name extends JobName>(
    { actor }: { actor: Pick<Context['actor'], 'id'> },
    name: Name,
    input: JobInput<Name>,
    budgetMs = JOB_MS,
  ): Promise<JobResult<Name> | Skipped> {
    return this.#pool.inTurn(actor.id, async (threads) => {
      if (this.#isStopped) return { skipped: 'time' };
      const pool = await threads();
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
    await this.#pool.stop();
  }
}
