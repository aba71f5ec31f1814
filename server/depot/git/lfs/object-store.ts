import { createHash, randomUUID } from 'node:crypto';
import { createWriteStream, existsSync } from 'node:fs';
import { mkdir, readdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { LargeFile } from '../../../../models/rules/repositories/lfs-pointer.ts';
import { hasCode, TooLarge, Unprocessable } from '../../../core/errors.ts';
import { describeLimit } from '../../../core/parse.ts';
import { syncFolder } from '../../../core/secrets.ts';
import type { LargeFiles } from '../../large-files.ts';
import { pointerIds } from '../reading/lfs-pointers.ts';

const ABANDONED_MS = 24 * 60 * 60 * 1000;

/** Keeps objects inside the repository and in git-lfs's own layout, so that it can read them there. */
export class ObjectStore implements LargeFiles {
  readonly #objects: string;
  readonly #tempFolder: string;
  readonly #senders: string;
  readonly #limit: () => number;

  constructor(repository: string, limit: () => number) {
    this.#objects = join(repository, 'lfs', 'objects');
    this.#tempFolder = join(repository, 'lfs', 'tmp');
    this.#senders = join(repository, 'lfs', 'senders');
    this.#limit = limit;
  }

  pathOf(oid: string): string {
    return join(this.#objects, oid.slice(0, 2), oid.slice(2, 4), oid);
  }

  async sizeOf(oid: string): Promise<number | null> {
    try {
      return (await stat(this.pathOf(oid))).size;
    } catch (error) {
      if (hasCode(error, 'ENOENT')) return null;
      throw error;
    }
  }

  checkSize(size: number): void {
    if (size > this.#limit()) {
      throw new TooLarge(`The limit for one Git LFS file is ${describeLimit(this.#limit())}.`);
    }
  }

  async store(oid: string, bytes: AsyncIterable<Buffer>): Promise<void> {
    await mkdir(this.#tempFolder, { recursive: true });
    await this.#sweepTempFiles();
    const tempFile = join(this.#tempFolder, randomUUID());
    const path = this.pathOf(oid);
    try {
      await pipeline(this.#checked(bytes, oid), createWriteStream(tempFile, { flush: true }));
      await mkdir(dirname(path), { recursive: true });
      await rename(tempFile, path);
      await syncFolder(dirname(path));
    } finally {
      await rm(tempFile, { force: true });
    }
  }

  async noteSender(oid: string, user: string): Promise<void> {
    const receipt = this.#receiptOf(oid, user);
    await mkdir(dirname(receipt), { recursive: true });
    await writeFile(receipt, '');
  }

  wasSentBy(oid: string, user: string): boolean {
    return existsSync(this.#receiptOf(oid, user));
  }

  pointerIds(file: LargeFile): string[] {
    return pointerIds(file);
  }

  #receiptOf(oid: string, user: string): string {
    const name = createHash('sha256').update(`${oid} ${user}`).digest('hex');
    return join(this.#senders, name.slice(0, 2), name);
  }

  async *#checked(bytes: AsyncIterable<Buffer>, oid: string): AsyncGenerator<Buffer> {
    const hash = createHash('sha256');
    let size = 0;
    for await (const chunk of bytes) {
      size += chunk.length;
      this.checkSize(size);
      hash.update(chunk);
      yield chunk;
    }
    const actual = hash.digest('hex');
    if (actual !== oid) throw new Unprocessable(`The bytes sent for ${oid} hash to ${actual}.`);
  }

  /** Deletes what a killed process was receiving. */
  async #sweepTempFiles(): Promise<void> {
    for (const name of await readdir(this.#tempFolder)) {
      const tempFile = join(this.#tempFolder, name);
      const { mtimeMs } = await stat(tempFile).catch(() => ({ mtimeMs: 0 }));
      if (mtimeMs < Date.now() - ABANDONED_MS) await rm(tempFile, { force: true });
    }
  }
}
