import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { type Ending, launch, type Program, runProgram } from '../../core/launch.ts';
import { gitSeconds } from '../../core/metrics.ts';
import { decodeNames, encodeNames, gitCommand } from './file-names.ts';

/** A `git` command failed. `reason` is what it printed. */
export class GitError extends Error {
  readonly reason: string;

  constructor(command: string | undefined, reason: string) {
    super(`git ${command} failed: ${reason.trim()}`);
    this.reason = reason.trim();
  }
}

interface CommonOptions {
  env?: NodeJS.ProcessEnv;
  signal?: AbortSignal;
}

export interface SpawnOptions extends CommonOptions {
  /** How many pipes to open beyond the standard three. */
  extraPipes?: number;
  /** In a process group of its own, to be ended together with its helpers. */
  detached?: boolean;
}

export interface RunOptions
  extends CommonOptions,
    Pick<Program, 'input' | 'inputFile' | 'niceness'> {
  /** Some commands answer "no" with exit code 1. */
  mayExitWithOne?: boolean;
}

/** Starts the clock for the metric of a command's time, and returns what stops it. */
function startTimer(args: readonly string[]): () => void {
  const command = args.find((arg) => /^[a-z][a-z-]*$/.test(arg));
  // `cat-file` stays running between reads.
  return command === 'cat-file' ? () => undefined : gitSeconds.startTimer({ command });
}

/** Names of files are only ever exchanged with NULs between them. */
function listsNames(args: readonly string[]): boolean {
  return args.includes('-z');
}

/** Runs `git` in one environment, never with the host's configuration. No shell reads its arguments. */
export class Git {
  readonly #env: NodeJS.ProcessEnv;

  constructor(env: NodeJS.ProcessEnv) {
    this.#env = env;
  }

  inWorkTree(folder: string): Git {
    return new Git({ ...this.#env, GIT_WORK_TREE: folder });
  }

  inRepository(folder: string): Git {
    return new Git({ ...this.#env, GIT_DIR: folder });
  }

  /** New objects go to this folder, and not into the repository. */
  withObjectsIn(folder: string): Git {
    return new Git({ ...this.#env, GIT_OBJECT_DIRECTORY: folder });
  }

  #program(args: readonly string[], { env, input, inputFile, niceness }: RunOptions): Program {
    // Git reads attribute files relative to where it runs.
    const cwd = this.#env.GIT_WORK_TREE;
    const bytes = typeof input === 'string' && listsNames(args) ? encodeNames(input) : input;
    return {
      ...gitCommand(args),
      env: { ...this.#env, ...env },
      cwd,
      input: bytes,
      inputFile,
      niceness,
    };
  }

  /** For a command that is spoken to while it runs. It costs far more than `run` or `stream`. */
  spawn(args: readonly string[], options: SpawnOptions = {}): ChildProcessWithoutNullStreams {
    const { command, args: passed, env, cwd } = this.#program(args, options);
    const child = spawn(command, passed, {
      env,
      cwd,
      signal: options.signal,
      detached: options.detached,
      stdio: Array<'pipe'>(3 + (options.extraPipes ?? 0)).fill('pipe'),
    }) as ChildProcessWithoutNullStreams;
    const stopTimer = startTimer(args);
    child.once('close', () => stopTimer());
    // EPIPE is ignored: a command that quits before it has read its input reports by its exit code.
    child.stdin.on('error', () => undefined);
    return child;
  }

  /** Runs a command, and leaves it to the caller to judge its exit code. */
  attempt(args: readonly string[], options: RunOptions = {}): Promise<Ending & { output: Buffer }> {
    return runProgram(this.#program(args, options), options.signal).finally(startTimer(args));
  }

  async run(
    args: readonly string[],
    options: RunOptions = {},
  ): Promise<{ output: Buffer; code: number }> {
    const { output, code, errors } = await this.attempt(args, options);
    if (code === 0 || (code === 1 && options.mayExitWithOne)) return { output, code };
    throw new GitError(args[0], errors);
  }

  /** The output, without its final newline. */
  async text(args: readonly string[], options?: RunOptions): Promise<string> {
    const { output } = await this.run(args, options);
    return (listsNames(args) ? decodeNames(output) : output.toString()).replace(/\n$/, '');
  }

  /** Streams the output, for commands that print too much to buffer. */
  async *stream(
    args: readonly string[],
    input = '',
    options: RunOptions = {},
  ): AsyncGenerator<Buffer> {
    const stopTimer = startTimer(args);
    try {
      const { code, errors } = yield* launch(
        this.#program(args, { ...options, input }),
        options.signal,
      );
      if (code !== 0 && !(code === 1 && options.mayExitWithOne))
        throw new GitError(args[0], errors);
    } finally {
      stopTimer();
    }
  }
}
