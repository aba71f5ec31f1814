import { createReadStream } from 'node:fs';
import type { Readable } from 'node:stream';
import type { LargeFile } from '../../../../models/rules/repositories/lfs-pointer.ts';
import type { CommitRange } from '../../depot.ts';
import type { LargeFiles } from '../../large-files.ts';
import type { LfsClient, Offer } from './client.ts';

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

/** Copies large files between a mirror and its upstream, since Git moves only their pointers. */
export class LargeFileRelay {
  readonly #client: LfsClient;
  readonly #store: LargeFiles;
  readonly #list: (range: CommitRange) => Promise<LargeFile[]>;

  constructor(
    client: LfsClient,
    store: LargeFiles,
    list: (range: CommitRange) => Promise<LargeFile[]>,
  ) {
    this.#client = client;
    this.#store = store;
    this.#list = list;
  }

  async send(range: CommitRange): Promise<void> {
    for (const batch of batchesOf((await this.#sort(range)).held)) {
      await this.#sendBatch(batch).catch((error: unknown) => {
        throw this.#client.failure('send large files to', error);
      });
    }
  }

  /** A failed file does not stop the others. The failure is thrown at the end. */
  async get(range: CommitRange): Promise<void> {
    const failures: unknown[] = [];
    try {
      for (const batch of batchesOf((await this.#sort(range)).missing)) {
        const offers = await this.#client.batch('download', batch);
        if (!offers) break;
        for (const file of batch)
          await this.#getFile(file, offers).catch((error: unknown) => failures.push(error));
      }
    } catch (error) {
      failures.push(error);
    }
    if (failures.length > 0) throw this.#client.failure('get large files from', failures[0]);
  }

  async #sort(range: CommitRange): Promise<{ held: LargeFile[]; missing: LargeFile[] }> {
    const held: LargeFile[] = [];
    const missing: LargeFile[] = [];
    for (const { oid, size } of await this.#list(range)) {
      ((await this.#store.sizeOf(oid)) === size ? held : missing).push({ oid, size });
    }
    return { held, missing };
  }

  async #sendBatch(batch: LargeFile[]): Promise<void> {
    const offers = await this.#client.batch('upload', batch);
    if (!offers) throw new Error('it does not serve Git LFS');
    for (const file of batch) {
      const { actions, error } = offerFor(file, offers);
      if (error) throw new Error(error.message);
      if (!actions?.upload) continue;
      const open = (): Readable => createReadStream(this.#store.pathOf(file.oid));
      await this.#client.upload(actions.upload, { size: file.size, open });
      if (actions.verify) await this.#client.verify(actions.verify, file);
    }
  }

  async #getFile(file: LargeFile, offers: Offer[]): Promise<void> {
    const { actions, error } = offerFor(file, offers);
    if (error && GONE.includes(error.code)) return;
    if (!actions?.download)
      throw new Error(error?.message ?? `it did not offer the object ${file.oid}`);
    this.#store.checkSize(file.size);
    await this.#store.store(file.oid, await this.#client.download(actions.download));
  }
}
