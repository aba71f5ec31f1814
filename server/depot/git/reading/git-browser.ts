import type { AuthoredLines, Browser } from '../../browsing.ts';
import type { LargeFiles } from '../../large-files.ts';
import type { Git } from '../git.ts';
import { BrowsingCache } from './browsing-cache.ts';
import { grep, grepFiles } from './grep.ts';
import type { ObjectReader } from './object-reader.ts';
import { lastChanges, revisionCounts, revisionsOf } from './path-log.ts';
import { filesOf, listFolder, nodeAt, readTree } from './trees.ts';
import { measure, writeZip } from './zip.ts';

/** A commit, where its lines began there, where they begin now, and how many they are. */
const BLAME_HEADER = /^([0-9a-f]{40,64}) \d+ (\d+) (\d+)$/;

const annotations = new BrowsingCache<AuthoredLines[]>(300_000);
const pathLists = new BrowsingCache<string[]>(500_000);
const parentLists = new BrowsingCache<string[]>(500_000);

async function blame(git: Git, commit: string, path: string): Promise<AuthoredLines[]> {
  const output = await git.text(['blame', '--incremental', commit, '--', path]);
  const runs = output.split('\n').flatMap((line) => {
    const [, author, first, count] = BLAME_HEADER.exec(line) ?? [];
    return author ? [{ commit: author, first: Number(first), count: Number(count) }] : [];
  });
  return runs.sort((a, b) => a.first - b.first).map(({ first: _first, ...run }) => run);
}

async function namesIn(objects: ObjectReader, commit: string, folder: string): Promise<string[]> {
  const node = await nodeAt(objects, commit, folder);
  const children = node?.kind === 'folder' ? await readTree(objects, node.id) : [];
  return children.map(({ name, kind }) => (kind === 'folder' ? `${name}/` : name));
}

async function listed(git: Git, args: string[], separator: string): Promise<string[]> {
  return (await git.text(args)).split(separator).filter(Boolean);
}

async function smallContents(
  objects: ObjectReader,
  ids: readonly string[],
  each: number,
  total: number,
): Promise<(Buffer | null)[]> {
  const taken: (string | null)[] = [];
  let bytes = 0;
  for (const info of await objects.infos(ids)) {
    const isSmall = info !== null && info.size <= each;
    taken.push(isSmall ? info.id : null);
    bytes += isSmall ? info.size : 0;
    if (bytes >= total) break;
  }
  const contents = await objects.readAll(taken.filter((id) => id !== null));
  return taken.map((id) => (id === null ? null : (contents.shift() ?? null)));
}

async function commitNamed(objects: ObjectReader, name: string): Promise<string | null> {
  const info = await objects.info(name);
  return info?.type === 'commit' ? info.id : null;
}

export function gitBrowser(git: Git, objects: ObjectReader, largeFiles: LargeFiles): Browser {
  return {
    nodeAt: (commit, path) => nodeAt(objects, commit, path),
    entries: (folder) => listFolder(objects, folder),
    lastChanges: async (commit, folder, withDeleted) =>
      lastChanges(git, commit, folder, withDeleted ? null : await namesIn(objects, commit, folder)),
    revisions: (head, path) => revisionsOf(git, head, path),
    revisionCounts: (head, folder) => revisionCounts(git, head, folder),
    firstParents: (head) =>
      parentLists.obtain(head, () => listed(git, ['rev-list', '--first-parent', head, '--'], '\n')),
    annotate: (commit, path) =>
      annotations.obtain(`${commit} ${path}`, () => blame(git, commit, path)),
    paths: (commit) =>
      pathLists.obtain(commit, () =>
        listed(git, ['ls-tree', '-r', '-z', '--name-only', commit], '\0'),
      ),
    files: (commit, max) => filesOf(objects, commit, max),
    smallContents: (ids, each, total) => smallContents(objects, ids, each, total),
    commitNamed: (name) => commitNamed(objects, name),
    grep: (search) => grep(git, search),
    grepFiles: (search) => grepFiles(git, search),
    measure: (commit, path) => measure(git, objects, { commit, path }),
    writeZip: (request, output) => writeZip(git, { objects, largeFiles }, request, output),
  };
}
