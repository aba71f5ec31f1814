import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';

export interface ProgramOptions {
  name: string;
  command: [program: string, ...args: string[]];
  env?: NodeJS.ProcessEnv;
  logFile: string;
  onUnplannedExit(problem: string): void;
}

/** A child process that is stopped, frozen and started again. */
export class Program {
  readonly #options: ProgramOptions;
  #child: ChildProcess | null = null;

  constructor(options: ProgramOptions) {
    this.#options = options;
  }

  start(): void {
    const { name, command, env, logFile, onUnplannedExit } = this.#options;
    const [program, ...args] = command;
    const log = openSync(logFile, 'a');
    const child = spawn(program, args, {
      stdio: ['ignore', log, log],
      env: { ...process.env, ...env },
    });
    closeSync(log);
    this.#child = child.on('exit', (code, signal) => {
      if (this.#child !== child) return;
      this.#child = null;
      onUnplannedExit(`${name} ended by itself, with ${signal ?? code}.`);
    });
  }

  async stop(signal: 'SIGKILL' | 'SIGTERM'): Promise<void> {
    const child = this.#child;
    this.#child = null;
    if (child?.kill(signal)) await once(child, 'exit');
  }

  async freezeDuring(work: () => Promise<unknown>): Promise<void> {
    this.#child?.kill('SIGSTOP');
    try {
      await work();
    } finally {
      this.#child?.kill('SIGCONT');
    }
  }
}
