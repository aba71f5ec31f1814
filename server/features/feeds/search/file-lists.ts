// Each default branch's file names, kept in memory and ready to compare.

import type { DepotInfo } from '../../../../models/contracts/repositories/depots.ts';
import { spacedWords } from '../../../../models/rules/feeds/search-words.ts';
import type { Context } from '../../../core/context.ts';
import { RevisionedCache } from '../../../core/revisioned-cache.ts';
import { movesIn } from './moves.ts';

const MAX_FILES = 1_000_000;

/** `name` and `folder` hold their words, each after a space. */
export interface ListedFile {
  path: string;
  name: string;
  folder: string;
}

interface FileList {
  commit: string | null;
  files: readonly ListedFile[];
}

const lists = new RevisionedCache<FileList>({
  maxSize: MAX_FILES,
  sizeOf: ({ files }) => files.length + 1,
});

/** Reuses the entries of paths that were in the previous list, which is most of them. */
function listed(paths: readonly string[], before: readonly ListedFile[]): ListedFile[] {
  const known = new Map(before.map((file) => [file.path, file]));
  const folders = new Map<string, string>();

  function describe(path: string): ListedFile {
    const parent = path.slice(0, path.lastIndexOf('/') + 1);
    const folder = folders.get(parent) ?? spacedWords(parent);
    folders.set(parent, folder);
    return { path, name: spacedWords(path.slice(parent.length)), folder };
  }

  const files = paths.map((path) => known.get(path) ?? describe(path));
  return files.sort((a, b) => a.path.length - b.path.length);
}

async function read(
  ctx: Context,
  { name, defaultBranch }: DepotInfo,
  before: FileList | undefined,
): Promise<FileList> {
  const depot = ctx.app.depots.open(name);
  const [commit = null] = await depot.resolve([{ kind: 'branch', name: defaultBranch }]);
  if (before?.commit === commit) return before;
  const paths = commit ? await depot.browser.paths(commit) : [];
  return { commit, files: listed(paths, before?.files ?? []) };
}

/** Shortest path first. The caller has checked the right to read the depot. */
export async function filesOf(ctx: Context, depot: DepotInfo): Promise<readonly ListedFile[]> {
  const revision = `${depot.defaultBranch} ${await movesIn(ctx, depot.name)}`;
  const key = `files of ${depot.name} in ${ctx.app.settings.data}`;
  return (await lists.get<FileList>(key, revision, (before) => read(ctx, depot, before))).files;
}
