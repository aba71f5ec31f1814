// Narrows a commit's files to those that may hold a word. The index is by content id and in memory,
// so a new version costs only its changed files. Git searches until the index has caught up.
import { GRAMMARS, grammarOf } from '../../../../models/rules/repositories/code/grammars.ts';
import type { App, Context } from '../../../core/context.ts';
import { giveWayToWrites } from '../../../core/give-way.ts';
import { nameIndexBytes, nameIndexFiles } from '../../../core/metrics.ts';
import type { Depot } from '../../../depot/depot.ts';
import { keyFor, mayHold } from '../../../syntax/index.ts';
import { inBatches, type ListedFile } from './batches.ts';
import { type IndexKey, NameIndex } from './name-index.ts';
import type { OpenCommit } from './revisions.ts';

/** A commit with more files and folders is not indexed. */
const MAX_ENTRIES = 150_000;
/** So many new files are indexed while their caller waits. */
const MAX_AWAITED_FILES = 100;
const MAX_GREPPED_FILES = 5000;
const PROBES_PER_SLICE = 50_000;

/** It takes its turns at the parsers as a user would. No account's name has a space. */
const INDEXER = { actor: { id: 'the index' } };

export interface Candidate extends ListedFile {
  /** False only if it is known not to define the word. */
  mayDefine: boolean;
}

export interface Candidates {
  byWord: Map<string, Candidate[]>;
  isComplete: boolean;
}

const index = new NameIndex();
const beingIndexed = new Set<Depot>();

function indexKeyOf({ id, path }: Pick<ListedFile, 'id' | 'path'>): IndexKey {
  const grammar = grammarOf(path);
  return { id, language: grammar ? GRAMMARS.indexOf(grammar) + 1 : 0 };
}

async function addToIndex(
  app: App,
  user: { actor: { id: string | null } },
  store: Depot,
  files: readonly ListedFile[],
  signal?: AbortSignal,
): Promise<void> {
  const batches = inBatches(app, store, files, (some) =>
    app.syntax.run(user, 'indexFiles', { files: some }),
  );
  for await (const batch of batches) {
    for (const [file, entry] of batch) index.set(indexKeyOf(file), entry);
    nameIndexBytes.set(index.bytes);
    nameIndexFiles.inc(batch.length);
    if (signal?.aborted) return;
  }
}

function indexInBackground(app: App, store: Depot, files: readonly ListedFile[]): void {
  if (beingIndexed.has(store)) return;
  beingIndexed.add(store);
  addToIndex(app, INDEXER, store, files)
    .catch((error: unknown) => app.log.warn({ err: error }, 'Indexing names failed'))
    .finally(() => beingIndexed.delete(store));
}

/** Adds the files that the index has to `byWord`, and returns the others. */
async function probe(
  app: App,
  files: readonly Pick<ListedFile, 'id' | 'path'>[],
  byWord: Candidates['byWord'],
): Promise<ListedFile[]> {
  const sought = [...byWord].map(([word, found]) => ({
    found,
    asWord: keyFor('word', word),
    asDefinition: keyFor('definition', word),
  }));
  const slice = Math.ceil(PROBES_PER_SLICE / (sought.length + 10));
  const unknown: ListedFile[] = [];
  for (const [count, file] of files.entries()) {
    if (count % slice === slice - 1) await giveWayToWrites(app);
    const entry = index.get(indexKeyOf(file));
    if (!entry) {
      unknown.push({ ...file, isUnparsable: false });
      continue;
    }
    const { filter, isUnparsable } = entry;
    for (const { found, asWord, asDefinition } of sought) {
      if (!mayHold(filter, asWord)) continue;
      found.push({
        ...file,
        isUnparsable,
        mayDefine: isUnparsable || mayHold(filter, asDefinition),
      });
    }
  }
  return unknown;
}

async function byGit(
  { store, at }: OpenCommit,
  words: readonly string[],
  signal: AbortSignal,
): Promise<Candidates> {
  // Git tries only the first alternative that matches at a place for a whole word.
  const pattern = words.toSorted((one, other) => other.length - one.length).join('|');
  const search = {
    pattern,
    isRegex: words.length > 1,
    isWord: true,
    max: MAX_GREPPED_FILES,
    signal,
  };
  const { items, stopped } = await store.browser.grepFiles({ ...search, commit: at.commit });
  const files: Candidate[] = [];
  for (const { path } of items) {
    const node = await store.browser.nodeAt(at.commit, path);
    if (!node) continue;
    const { id } = node;
    const isUnparsable = index.get(indexKeyOf({ id, path }))?.isUnparsable ?? false;
    files.push({ id, path, isUnparsable, mayDefine: true });
  }
  return { byWord: new Map(words.map((word) => [word, files])), isComplete: stopped === null };
}

export async function candidatesFor(
  ctx: Context,
  open: OpenCommit,
  words: readonly string[],
  signal: AbortSignal,
): Promise<Candidates> {
  const { app } = ctx;
  const files = await open.store.browser.files(open.at.commit, MAX_ENTRIES);
  if (!files) return byGit(open, words, signal);

  const byWord = new Map(words.map((word): [string, Candidate[]] => [word, []]));
  const unknown = await probe(app, files, byWord);
  if (unknown.length > MAX_AWAITED_FILES) {
    indexInBackground(app, open.store, unknown);
    return byGit(open, words, signal);
  }
  await addToIndex(app, ctx, open.store, unknown, signal);
  return { byWord, isComplete: (await probe(app, unknown, byWord)).length === 0 };
}
