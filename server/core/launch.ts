// Node starts a program by forking, which blocks for a time that grows with the process's memory:
// some 15 ms in a busy server. So a small process, scripts/launcher.js, starts programs for it.
import { type ChildProcess, fork } from 'node:child_process';
import { join } from 'node:path';
import { packageRoot } from './package.ts';

/** How far a program's output may run ahead of its reader. A chunk has up to 64 KB. */
const CHUNKS_AHEAD = 32;

export interface Program {
  command: string;
  args: readonly string[];
  env: NodeJS.ProcessEnv;
  cwd?: string;
  input?: string | Buffer;
  /** The path of a file to read in place of `input`. */
  inputFile?: string;
  /** Above zero, it yields the processor to other programs. */
  niceness?: number;
}

/** How a program ended. `code` is null if a signal ended it. */
export interface Ending {
  code: number | null;
  errors: string;
}

export type Order =
  | { type: 'start'; id: number; program: Program; chunksAhead: number }
  | { type: 'readMore' | 'kill'; id: number };

export type Report =
  | { type: 'output'; id: number; chunk: Buffer }
  | ({ type: 'ended'; id: number } & Ending)
  | { type: 'failed'; id: number; message: string; code?: string };

/** The reports about one program that its reader has not taken yet. */
class Inbox {
  readonly #waiting: Report[] = [];
  #wake: (() => void) | undefined;

  add(report: Report): void {
    this.#waiting.push(report);
    this.wake();
  }

  wake(): void {
    this.#wake?.();
  }

  async take(signal?: AbortSignal): Promise<Report> {
    for (;;) {
      signal?.throwIfAborted();
      const report = this.#waiting.shift();
      if (report) return report;
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
    }
  }
}

class Launcher {
  readonly #process: ChildProcess;
  readonly #inboxes = new Map<number, Inbox>();
  #lastId = 0;

  constructor() {
    this.#process = fork(join(packageRoot, 'scripts', 'launcher.js'), {
      execArgv: ['--max-semi-space-size=1'],
      env: { ...process.env, NODE_OPTIONS: '' },
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    this.#process
      .on('message', (report: Report) => this.#inboxes.get(report.id)?.add(report))
      .on('error', ({ message }) => this.#failAll(message))
      .on('disconnect', () => this.#failAll('it has ended'))
      .unref();
  }

  get isRunning(): boolean {
    return this.#process.connected;
  }

  #failAll(reason: string): void {
    const message = `The process that starts programs failed: ${reason}`;
    for (const [id, inbox] of this.#inboxes) inbox.add({ type: 'failed', id, message });
  }

  #send(order: Order): void {
    if (this.isRunning) this.#process.send(order);
  }

  async *launch(program: Program, signal?: AbortSignal): AsyncGenerator<Buffer, Ending> {
    signal?.throwIfAborted();
    const id = ++this.#lastId;
    const inbox = new Inbox();
    const wake = (): void => inbox.wake();
    let hasEnded = false;

    this.#inboxes.set(id, inbox);
    this.#process.channel?.ref();
    signal?.addEventListener('abort', wake);
    try {
      this.#send({ type: 'start', id, program, chunksAhead: CHUNKS_AHEAD });
      for (let taken = 1; ; taken++) {
        const report = await inbox.take(signal);
        hasEnded = report.type !== 'output';
        if (report.type === 'ended') return { code: report.code, errors: report.errors };
        if (report.type === 'failed') {
          throw Object.assign(new Error(report.message), { code: report.code });
        }
        if (taken % CHUNKS_AHEAD === 0) this.#send({ type: 'readMore', id });
        yield report.chunk;
      }
    } finally {
      if (!hasEnded) this.#send({ type: 'kill', id });
      signal?.removeEventListener('abort', wake);
      this.#inboxes.delete(id);
      // An idle launcher must not keep this process from ending.
      if (this.#inboxes.size === 0) this.#process.channel?.unref();
    }
  }
}

let launcher: Launcher | undefined;

/** Yields a program's output, and returns how it ended. It is killed if its reader stops early. */
export async function* launch(
  program: Program,
  signal?: AbortSignal,
): AsyncGenerator<Buffer, Ending> {
  if (!launcher?.isRunning) launcher = new Launcher();
  return yield* launcher.launch(program, signal);
}

/** Runs a program to its end. */
export async function runProgram(
  program: Program,
  signal?: AbortSignal,
): Promise<Ending & { output: Buffer }> {
  const chunks: Buffer[] = [];
  const running = launch(program, signal);
  for (;;) {
    const next = await running.next();
    if (next.done) return { ...next.value, output: Buffer.concat(chunks) };
    chunks.push(next.value);
  }
}
