import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { KeyedMutex } from '../../../core/keyed-mutex.ts';
import { ByteReader } from '../byte-reader.ts';
import { encodeNames } from '../file-names.ts';
import { type Git, GitError } from '../git.ts';

const IDLE_MS = 30_000;
const NEWLINE = 0x0a;

export interface ObjectInfo {
  id: string;
  type: string;
  size: number;
}

interface Batch {
  child: ChildProcessWithoutNullStreams;
  replies: ByteReader;
}

/** Reads objects through one long-lived `git cat-file`: a process for each would cost far more. */
export class ObjectReader {
  readonly #git: Git;
  readonly #mutex = new KeyedMutex();
  #batch: Batch | null = null;
  #idleTimer: NodeJS.Timeout | undefined;

  constructor(git: Git) {
    this.#git = git;
  }

  info(id: string): Promise<ObjectInfo | null> {
    return this.#ask(`info ${id}`, readHeader);
  }

  /** Asks about all at once, which saves a round trip for each. */
  async infos(ids: readonly string[]): Promise<(ObjectInfo | null)[]> {
    if (ids.length === 0) return [];
    return this.#ask(ids.map((id) => `info ${id}`).join('\n'), async (replies) => {
      const infos: (ObjectInfo | null)[] = [];
      while (infos.length < ids.length) infos.push(await readHeader(replies));
      return infos;
    });
  }

  read(id: string): Promise<Buffer> {
    return this.#ask(
      `contents ${id}`,
      async (replies) => (await readContents(replies)) ?? unreadable(id),
    );
  }

  /** For many small objects, which all must exist. */
  async readAll(ids: readonly string[]): Promise<Buffer[]> {
    if (ids.length === 0) return [];
    return this.#ask(ids.map((id) => `contents ${id}`).join('\n'), async (replies) => {
      const contents: (Buffer | null)[] = [];
      while (contents.length < ids.length) contents.push(await readContents(replies));
      // Thrown only once every reply is read, so that none is left for the next caller.
      return ids.map((id, index) => contents[index] ?? unreadable(id));
    });
  }

  close(): void {
    clearTimeout(this.#idleTimer);
    this.#batch?.child.kill();
    this.#batch = null;
  }

  #start(): Batch {
    const child = this.#git.spawn(['cat-file', '--batch-command']);
    const forget = (): void => {
      if (this.#batch?.child === child) this.#batch = null;
    };
    child.on('error', forget).on('exit', forget).stderr.resume();
    return { child, replies: new ByteReader(child.stdout) };
  }

  #ask<Reply>(command: string, readReply: (replies: ByteReader) => Promise<Reply>): Promise<Reply> {
    return this.#mutex.run('batch', async () => {
      clearTimeout(this.#idleTimer);
      this.#batch ??= this.#start();
      try {
        this.#batch.child.stdin.write(encodeNames(`${command}\n`));
        return await readReply(this.#batch.replies);
      } finally {
        this.#idleTimer = setTimeout(() => this.close(), IDLE_MS).unref();
      }
    });
  }
}

function unreadable(id: string): never {
  throw new GitError('cat-file', `cannot read ${id}`);
}

async function readContents(replies: ByteReader): Promise<Buffer | null> {
  const header = await readHeader(replies);
  const bytes = header && (await replies.take(header.size + 1));
  return bytes ? bytes.subarray(0, -1) : null;
}

async function readHeader(replies: ByteReader): Promise<ObjectInfo | null> {
  const header = await replies.textUntil(NEWLINE);
  if (header === null) throw new GitError('cat-file', 'it ended without an answer');
  // A missing object's name is repeated, and a path in it may hold spaces.
  const [, id, type, size] = /^([\da-f]+) (\w+) (\d+)$/.exec(header) ?? [];
  return id && type && size ? { id, type, size: Number(size) } : null;
}
