import type { FileRevision } from '../../browsing.ts';
import { decodeNames } from '../file-names.ts';
import type { Git } from '../git.ts';
import { BrowsingCache } from './browsing-cache.ts';

// Each walk goes from a head to older commits, and stops at one whose result is cached. A result is
// also cached under the newest commit that it met, so after a push only the new commits are read.

const LOG = [
  'log',
  '-z',
  '--format=%H',
  '--first-parent',
  '--diff-merges=first-parent',
  '--root',
  '--name-status',
  '--no-renames',
];

const ACTIONS: Record<string, FileRevision['action']> = { A: 'add', D: 'delete' };

interface LoggedCommit {
  commit: string;
  files: { path: string; action: FileRevision['action'] }[];
}

const lastChangeMaps = new BrowsingCache<Map<string, string>>(300_000);
const revisionLists = new BrowsingCache<FileRevision[]>(200_000);
const countMaps = new BrowsingCache<Map<string, number>>(500_000);

/** The first parents of `head` that changed something under `path`, newest first. */
async function* logOf(git: Git, head: string, path: string): AsyncGenerator<LoggedCommit> {
  let unfinished: Buffer = Buffer.alloc(0);
  let current: LoggedCommit | null = null;
  let status: string | null = null;

  // A commit's id is followed by a one-letter status and a path for each of its files.
  for await (const chunk of git.stream([...LOG, head, '--', ...(path ? [path] : [])])) {
    const bytes = Buffer.concat([unfinished, chunk]);
    const end = bytes.lastIndexOf(0) + 1;
    const fields = decodeNames(bytes.subarray(0, end)).split('\0').slice(0, -1);
    unfinished = bytes.subarray(end);
    for (const field of fields) {
      if (status !== null) {
        current?.files.push({ path: field, action: ACTIONS[status] ?? 'edit' });
        status = null;
      } else if (field.length < head.length) {
        status = field.trim();
      } else {
        if (current) yield current;
        current = { commit: field, files: [] };
      }
    }
  }
  if (current) yield current;
}

/** The name in `folder` under which a path lies, with a slash if that is a folder. */
function childOf(folder: string, path: string): string {
  const rest = folder ? path.slice(folder.length + 1) : path;
  return rest.slice(0, rest.indexOf('/') + 1) || rest;
}

/** With `wanted`, the walk ends once those names are found. Without, it finds every name. */
export function lastChanges(
  git: Git,
  head: string,
  folder: string,
  wanted: readonly string[] | null,
): Promise<Map<string, string>> {
  const keyOf = (commit: string): string => `${commit} ${wanted === null} ${folder}`;
  return lastChangeMaps.obtain(keyOf(head), async () => {
    const missing = new Set(wanted);
    const found = new Map<string, string>();
    let older: Map<string, string> | undefined;
    let newest: string | undefined;
    for await (const { commit, files } of logOf(git, head, folder)) {
      newest ??= commit;
      older = lastChangeMaps.peek(keyOf(commit));
      if (older) break;
      for (const name of files.map(({ path }) => childOf(folder, path))) {
        if (name !== '' && !found.has(name)) found.set(name, commit);
        missing.delete(name);
      }
      if (wanted && missing.size === 0) break;
    }
    const all = new Map([...(older ?? []), ...found]);
    if (newest && newest !== head) lastChangeMaps.set(keyOf(newest), all);
    return all;
  });
}

export function revisionsOf(git: Git, head: string, path: string): Promise<FileRevision[]> {
  const keyOf = (commit: string): string => `${commit} ${path}`;
  return revisionLists.obtain(keyOf(head), async () => {
    const found: FileRevision[] = [];
    let older: FileRevision[] | undefined;
    let newest: string | undefined;
    for await (const { commit, files } of logOf(git, head, path)) {
      newest ??= commit;
      older = revisionLists.peek(keyOf(commit));
      if (older) break;
      const file = files.find((changed) => changed.path === path);
      if (file) found.push({ commit, action: file.action });
    }
    const all = [...(older ?? []), ...found.reverse()];
    if (newest && newest !== head) revisionLists.set(keyOf(newest), all);
    return all;
  });
}

export function revisionCounts(
  git: Git,
  head: string,
  folder: string,
): Promise<Map<string, number>> {
  const keyOf = (commit: string): string => `${commit} ${folder}`;
  return countMaps.obtain(keyOf(head), async () => {
    const counts = new Map<string, number>();
    const add = (path: string, more: number): unknown =>
      counts.set(path, (counts.get(path) ?? 0) + more);
    let newest: string | undefined;
    for await (const { commit, files } of logOf(git, head, folder)) {
      newest ??= commit;
      const older = countMaps.peek(keyOf(commit));
      for (const [path, count] of older ?? []) add(path, count);
      if (older) break;
      for (const { path } of files) add(path, 1);
    }
    if (newest && newest !== head) countMaps.set(keyOf(newest), counts);
    return counts;
  });
}
