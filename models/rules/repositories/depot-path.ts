import { MESSAGE_FILE } from './diffs/message-file.ts';

/** A branch of a depot: where a review or a change belongs. */
export interface BranchRef {
  depot: string;
  branch: string;
}

export function branchRoot({ depot, branch }: BranchRef): string {
  return `//${depot}/${branch}`;
}

/** A depot path as people read it: `app › main`, or `app › main › src/a.ts`. */
export function placeName({ depot, branch }: BranchRef, path = ''): string {
  return [depot, branch, path].filter(Boolean).join(' › ');
}

export function toDepotFile(place: BranchRef, path: string): string {
  return `${branchRoot(place)}/${path}`;
}

/** The path within the branch, or null if the file lies elsewhere. */
export function pathInBranch(place: BranchRef, depotFile: string): string | null {
  const prefix = `${branchRoot(place)}/`;
  return depotFile.startsWith(prefix) ? depotFile.slice(prefix.length) : null;
}

/**
 * The depot path of a file that a caller named by that, or by its path from the repository's root.
 * With `mayLackSlashes`, as in a URL, `app/main/a.ts` is a depot path too.
 */
export function asDepotFile(
  place: BranchRef,
  given: string,
  { mayLackSlashes = false } = {},
): string {
  if (given.startsWith('//') || given === MESSAGE_FILE) return given;
  const path = given.replace(/^\.?\//, '');
  const isDepotPath = mayLackSlashes && pathInBranch(place, `//${path}`) !== null;
  return isDepotPath ? `//${path}` : toDepotFile(place, path);
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** A depot name that fits the repository at a path or URL. */
export function depotNameFor(source: string): string {
  const repository = source.trim().replace(/["'/\\]+$|[/\\]?\.git["'/\\]*$/g, '');
  const lastPart = repository.split(/[/\\:]/).at(-1) ?? '';
  return lastPart.replace(/[^\p{L}\p{M}\p{N}._-]+/gu, '-').replace(/^[._-]+/, '');
}

/** The same file of a depot on the branch `to`, if it is on the branch `from`. */
export function onNewBranch(
  depotFile: string,
  { depot, from, to }: { depot: string; from: string; to: string },
): string {
  const path = pathInBranch({ depot, branch: from }, depotFile);
  return path === null ? depotFile : toDepotFile({ depot, branch: to }, path);
}
