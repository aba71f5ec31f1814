import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { pipeline, Readable } from 'node:stream';
import { buffer, text } from 'node:stream/consumers';
import { gitSeconds } from '../../core/metrics.ts';

/** A `git` command failed. `reason` is what it printed. */
export class GitError extends Error {
  readonly reason: string;

  constructor(command: string | undefined, reason: string) {
    super(`git ${command} failed: ${reason.trim()}`);
    this.reason = reason.trim();
  }
}

export interface SpawnOptions {
  env?: NodeJS.ProcessEnv;
  signal?: AbortSignal;
  /** How many pipes to open beyond the standard three. */
  extraPipes?: number;
  /** In a process group of its own, to be ended together with its helpers. */
  detached?: boolean;
}

export interface RunOptions extends SpawnOptions {
  input?: string | Buffer | Readable;
  /** Some commands answer "no" with exit code 1. */
  mayExitWithOne?: boolean;
}

/** Runs `git` in one environment: never through a shell, never with the host's configuration. */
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

  spawn(args: readonly string[], options: SpawnOptions = {}): ChildProcessWithoutNullStreams {
    const child = spawn('git', args, {
      env: { ...this.#env, ...options.env },
      // Git reads attribute files relative to where it runs.
      cwd: this.#env.GIT_WORK_TREE,
      signal: options.signal,
      detached: options.detached,
      stdio: Array<'pipe'>(3 + (options.extraPipes ?? 0)).fill('pipe'),
    }) as ChildProcessWithoutNullStreams;
    // `cat-file` stays running between reads.
    const command = args.find((arg) => /^[a-z][a-z-]*$/.test(arg));
    if (command !== 'cat-file') {
      const stop = gitSeconds.startTimer({ command });
      child.once('close', () => stop());
    }
    // EPIPE is ignored: a command that quits before it has read its input reports by its exit code.
    child.stdin.on('error', () => undefined);
    return child;
  }

  async run(
    args: readonly string[],
    options: RunOptions = {},
  ): Promise<{ output: Buffer; code: number }> {
    const child = this.spawn(args, options);
    const { input } = options;
    if (input instanceof Readable) pipeline(input, child.stdin, () => undefined);
    else child.stdin.end(input);
    const [output, errors, [code]] = await Promise.all([
      buffer(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    if (code === 0 || (code === 1 && options.mayExitWithOne)) return { output, code };
    throw new GitError(args[0], errors);
  }

  /** The output, without its final newline. */
  async text(args: readonly string[], options?: RunOptions): Promise<string> {
    const { output } = await this.run(args, options);
    return output.toString().replace(/\n$/, '');
  }

  /** Streams the output, for commands that print too much to buffer. */
  async *stream(args: readonly string[], input = ''): AsyncGenerator<Buffer> {
    const child = this.spawn(args);
    child.stdin.end(input);
    const ended = Promise.all([text(child.stderr), once(child, 'close')]);
    // If the caller stops reading early, nobody awaits this promise.
    ended.catch(() => undefined);
    try {
      yield* child.stdout;
      const [errors, [code]] = await ended;
      if (code !== 0) throw new GitError(args[0], errors);
    } finally {
      child.kill();
    }
  }
}
