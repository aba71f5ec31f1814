// Removes what refused and interrupted pushes left. Only objects that such a push led to are
// candidates, so the server's own unreferenced ones, such as a merge under way, are never at risk.
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { entriesLike, modifiedAt } from '../../../core/folders.ts';
import type { CommitRange, PruneOptions } from '../../depot.ts';
import { type Git, GitError } from '../git.ts';
import { indexHistory } from '../maintenance.ts';
import { walkObjects } from '../reachability/walk.ts';
import { filesHolding } from './object-files.ts';
import { betweenPushes, endedPushes, tipsOf } from './push-log.ts';

/** A mirror's fetch has no file in the push log, and writes nothing while it resolves deltas. */
const FETCH_GRACE_MS = 60 * 60 * 1000;

async function olderThan(time: number, paths: readonly string[]): Promise<string[]> {
  const older: string[] = [];
  for (const path of paths) if (((await modifiedAt(path)) ?? 0) < time) older.push(path);
  return older;
}

/** The quarantines of killed pushes, and the half packs of fetches. */
async function tempFiles(repository: string, before: Date): Promise<string[]> {
  const objects = join(repository, 'objects');
  const quarantines = await entriesLike(objects, /^tmp_(objdir-incoming|push)-/);
  const halfPacks = await entriesLike(join(objects, 'pack'), /^tmp_/);
  return [
    ...(await olderThan(+before, quarantines)),
    ...(await olderThan(+before - FETCH_GRACE_MS, halfPacks)),
  ];
}

export async function hasLeftovers(repository: string, before: Date): Promise<boolean> {
  const found = await Promise.all([endedPushes(repository, before), tempFiles(repository, before)]);
  return found.flat().length > 0;
}

async function stored(git: Git, ids: readonly string[]): Promise<string[]> {
  const input = ids.map((id) => `${id}\n`).join('');
  const listing = await git.text(['cat-file', '--batch-check=%(objectname)'], { input });
  return listing.match(/^[\da-f]+$/gm) ?? [];
}

async function rootsOf(git: Git, { needed }: PruneOptions): Promise<string[]> {
  const unreferenced = await stored(git, await needed());
  const refs = await git.text(['for-each-ref', '--format=%(objectname)']);
  return [...new Set([...unreferenced, ...refs.split('\n').filter(Boolean)])];
}

async function broughtBy(git: Git, pushes: string[], roots: string[]): Promise<Set<string>> {
  const ids = new Set<string>();
  for (const push of pushes) {
    const range = { heads: await stored(git, await tipsOf(push)), excluding: roots };
    try {
      for await (const batch of walkObjects(git, range)) for (const id of batch) ids.add(id);
    } catch (error) {
      // A push that was cut short can lack some of its objects.
      if (!(error instanceof GitError)) throw error;
    }
  }
  return ids;
}

/** Those of `ids` that a range leads to. */
async function reached(
  git: Git,
  range: CommitRange,
  ids: ReadonlySet<string>,
  signal: AbortSignal,
): Promise<string[]> {
  const found: string[] = [];
  if (ids.size === 0) return found;
  for await (const batch of walkObjects(git, range)) {
    signal.throwIfAborted();
    found.push(...batch.filter((id) => ids.has(id)));
  }
  return found;
}

/** All that is slow comes before the lease. If anything has changed by then, a later run tries again. */
export async function prune(base: Git, repository: string, options: PruneOptions): Promise<void> {
  const { before, signal } = options;
  const git = base.inRepository(repository);
  const objects = join(repository, 'objects');
  const pushes = await endedPushes(repository, before);
  const roots = await rootsOf(git, options);
  const doomed = await broughtBy(git, pushes, roots);
  // Only a whole walk finds a file that a push shares with old history.
  for (const id of await reached(git, { heads: roots, excluding: [] }, doomed, signal))
    doomed.delete(id);
  const files = doomed.size > 0 ? await filesHolding(git, objects, doomed, signal) : [];
  // The index of history must not name a commit that is gone.
  if (files.length > 0) await indexHistory(base, repository, signal);

  await options.exclusively(async () => {
    const known = new Set(roots);
    const heads = (await rootsOf(git, options)).filter((id) => !known.has(id));
    if ((await reached(git, { heads, excluding: roots }, doomed, signal)).length > 0) return;
    await betweenPushes(repository, async () => {
      // In place of writing an object that it has, Git touches the file that holds it.
      const isUntouched = (await olderThan(+before, files)).length === files.length;
      const gone = [
        ...(isUntouched ? [...files, ...pushes] : []),
        ...(await tempFiles(repository, before)),
      ];
      for (const path of gone) await rm(path, { recursive: true, force: true });
    });
  });
}
