// Hands a depot's files to the parser's threads, a few at a time.
import type { App } from '../../../core/context.ts';
import { giveWayToWrites } from '../../../core/give-way.ts';
import type { Depot } from '../../../depot/depot.ts';
import { MAX_PARSED_BYTES, type Skipped, type SourceFile } from '../../../syntax/index.ts';

/** A depot's other reads wait for a batch, so it is small. */
const BATCH_FILES = 50;
const BATCH_BYTES = 512 * 1024;

export type ListedFile = Omit<SourceFile, 'content'>;

/** Answers for the first files, or all. */
type Job<Result> = (files: SourceFile[]) => Promise<Result[] | Skipped>;

/** A file over the parser's limit is taken for an empty one. */
async function readBatch(store: Depot, files: readonly ListedFile[]): Promise<SourceFile[]> {
  const ids = files.map(({ id }) => id);
  const contents = await store.browser.smallContents(ids, MAX_PARSED_BYTES, BATCH_BYTES);
  return files.slice(0, contents.length).map((file, index) => ({
    ...file,
    // A copy, since a view would take the whole of its buffer along to the thread.
    content: new Uint8Array(contents[index] ?? []),
  }));
}

/** Yields each file with its result, until the caller stops or the server does. */
export async function* inBatches<Result>(
  app: App,
  store: Depot,
  files: readonly ListedFile[],
  job: Job<Result>,
): AsyncGenerator<[ListedFile, Result][]> {
  /** After a parser has hung, the files up to here go one by one, to find which it was. */
  let suspects = 0;
  for (let done = 0; done < files.length && !app.syntax.isStopped; ) {
    const batch = await readBatch(
      store,
      files.slice(done, done + (done < suspects ? 1 : BATCH_FILES)),
    );
    let results = await job(batch);
    if (app.syntax.isStopped) return;
    if ('skipped' in results && batch.length === 1) {
      results = await job(batch.map((file) => ({ ...file, isUnparsable: true })));
      if ('skipped' in results) throw new Error("The parser's threads do not answer.");
    }
    if ('skipped' in results) {
      suspects = done + batch.length;
      yield [];
      continue;
    }
    yield results.map((result, index) => [batch[index] as SourceFile, result]);
    done += results.length;
    await giveWayToWrites(app);
  }
}
