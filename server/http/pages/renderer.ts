import { MessageChannel } from 'node:worker_threads';
import type { Logger } from 'pino';
import type { Piscina } from 'piscina';
import type {
  Answer,
  Question,
  RenderedScreen,
  RenderJob,
} from '../../../models/contracts/rendering.ts';
import { asRefusal } from '../failures.ts';

/** With more pages waiting than this, the browser is quicker to render its own. */
const MAX_WAITING = 8;
/** It includes the start of the thread, which is slow on a busy machine. */
const LIMIT_MS = 10_000;
/** An idle server gives the thread's memory back. */
const IDLE_MS = 30 * 60_000;

/** Reads a room or a call with a visitor's rights. */
export type Reader = (question: Question) => Promise<unknown>;

/** Renders first screens in a thread of their own, so that no comment waits for one. */
export class Renderer {
  readonly #module: string;
  readonly #log: Logger;
  #pool: Promise<Piscina> | undefined;

  constructor(module: string, log: Logger) {
    this.#module = module;
    this.#log = log;
  }

  /** One page at a time, since the app's stores are global to the thread. */
  async #startPool(): Promise<Piscina> {
    const { Piscina } = await import('piscina');
    const pool = new Piscina({
      filename: this.#module,
      minThreads: 0,
      maxThreads: 1,
      concurrentTasksPerWorker: 1,
      idleTimeout: IDLE_MS,
      // A render's garbage fits in, so that it is seldom collected in the middle of one.
      resourceLimits: { maxYoungGenerationSizeMb: 96 },
      atomics: 'disabled',
      recordTiming: false,
    });
    return pool.on('error', (error) => this.#log.error({ err: error }, 'The renderer failed'));
  }

  async #answer(read: Reader, question: Question): Promise<Answer> {
    try {
      return { data: await read(question) };
    } catch (error) {
      const { status, message } = asRefusal(error, this.#log);
      return { status, message };
    }
  }

  /** Null if the browser has to render the page. It never rejects. */
  async render(job: Omit<RenderJob, 'port'>, read: Reader): Promise<RenderedScreen | null> {
    const { port1: own, port2: port } = new MessageChannel();
    own.on('message', async ([id, question]: [number, Question]) => {
      own.postMessage([id, JSON.stringify(await this.#answer(read, question))]);
    });
    try {
      this.#pool ??= this.#startPool();
      const pool = await this.#pool;
      if (pool.queueSize >= MAX_WAITING) return null;
      const options = { transferList: [port], signal: AbortSignal.timeout(LIMIT_MS) };
      return await pool.run({ ...job, port }, options);
    } catch (error) {
      this.#log.warn({ err: error, url: job.url }, 'A page was left to the browser to render');
      return null;
    } finally {
      own.close();
    }
  }

  async stop(): Promise<void> {
    await (await this.#pool)?.destroy();
  }
}
