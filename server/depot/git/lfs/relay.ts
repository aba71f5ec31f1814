import { createReadStream } from 'node:fs';
import type { Readable } from 'node:stream';
import type { LargeFile } from '../../../../models/rules/repositories/lfs-pointer.ts';
import type { CommitRange } from '../../depot.ts';
import type { LargeFiles } from '../../large-files.ts';
import type { LfsClient, Offer, Operation } from './client.ts';

/** The addresses in an answer expire, so few are asked for at a time. */
const BATCH_SIZE = 20;

/** The upstream never had the object, or has removed it. Asking again would not help. */
const GONE = [404, 410];

function* batchesOf(files: LargeFile[]): Generator<LargeFile[]> {
  for (let start = 0; start < files.length; start += BATCH_SIZE) {
    yield files.slice(start, start + BATCH_SIZE);
  }
}

function offerFor({ oid }: LargeFile, offers: Offer[]): Offer {
  const offer = offers.find((one) => one.oid === oid);
  if (!offer) throw new Error(`its answer left out the object ${oid}`);
  return offer;
}

/** Over SSH that takes a call of its own, so it waits until there is a file to copy. */
type Connect = (operation: Operation) => Promise<LfsClient | null>;

/** Copies large files between a mirror and its upstream, since Git moves only their pointers. */
export class LargeFileRelay {
  readonly #connect: Connect;
  readonly #store: LargeFiles;
  readonly #list: (range: CommitRange) => Promise<LargeFile[]>;

  constructor(
    connect: Connect,
    store: LargeFiles,
    list: (range: CommitRange) => Promise<LargeFile[]>,
  ) {
    this.#connect = connect;
    this.#store = store;
    this.#list = list;
  }

  async send(range: CommitRange): Promise<void> {
    const { held } = await this.#sort(range);
    const client = held.length > 0 && (await this.#connect('upload'));
    if (!client) return;
    for (const batch of batchesOf(held)) {
      await this.#sendBatch(client, batch).catch((error: unknown) => {
        throw client.failure('send large files to', error);
      });
    }
  }

  /** A failed file does not stop the others. The failure is thrown at the end. */
  async get(range: CommitRange): Promise<void> {
    const { missing } = await this.#sort(range);
    const client = missing.length > 0 && (await this.#connect('download'));
    if (!client) return;
    const failures: unknown[] = [];
    try {
      for (const batch of batchesOf(missing)) {
        const offers = await client.batch('download', batch);
        if (!offers) break;
        for (const file of batch)
          await this.#getFile(client, file, offers).catch((error: unknown) => failures.push(error));
      }
    } catch (error) {
      failures.push(error);
    }
    if (failures.length > 0) throw client.failure('get large files from', failures[0]);
  }

  async #sort(range: CommitRange): Promise<{ held: LargeFile[]; missing: LargeFile[] }> {
    const held: LargeFile[] = [];
    const missing: LargeFile[] = [];
    for (const { oid, size } of await this.#list(range)) {
      ((await this.#store.sizeOf(oid)) === size ? held : missing).push({ oid, size });
    }
    return { held, missing };
  }

  async #sendBatch(client: LfsClient, batch: LargeFile[]): Promise<void> {
    const offers = await client.batch('upload', batch);
    if (!offers) throw new Error('it does not serve Git LFS');
    for (const file of batch) {
      const { actions, error } = offerFor(file, offers);
      if (error) throw new Error(error.message);
      if (!actions?.upload) continue;
      const open = (): Readable => createReadStream(this.#store.pathOf(file.oid));
      await client.upload(actions.upload, { size: file.size, open });
      if (actions.verify) await client.verify(actions.verify, file);
    }
  }

  async #getFile(client: LfsClient, file: LargeFile, offers: Offer[]): Promise<void> {
    const { actions, error } = offerFor(file, offers);
    if (error && GONE.includes(error.code)) return;
    if (!actions?.download)
      throw new Error(error?.message ?? `it did not offer the object ${file.oid}`);
    this.#store.checkSize(file.size);
    await this.#store.store(file.oid, await client.download(actions.download));
  }
}
