// What the server must know of a review's page, to send its first screen ahead.
import type { ShownVersions } from '../../contracts/reviews/bootstrap.ts';

/** Asked of a list that must not be cut short. */
export const EVERYTHING = 1_000_000;

export interface ReviewAddress {
  id: number;
  /** Without them, the page shows the last version. */
  versions?: ShownVersions;
  /** The one commit of that version to show. */
  commit?: string;
}

/**
 * Reads `/reviews/12`, with `/v2`, `/v2/<commit>` or `/v1,2` after it, where a first number of 0 is
 * the base.
 */
export function parseReviewAddress(path: string): ReviewAddress | null {
  const [, id, from, to, commit] =
    /^\/reviews\/([1-9]\d*)(?:\/v(?:(\d+)(?:,|%2C))?([1-9]\d*)(?:\/([\da-f]{40,64}))?)?\/*$/i.exec(
      path,
    ) ?? [];
  if (!id || (from && commit)) return null;
  const versions = to ? { from: Number(from) || undefined, to: Number(to) } : undefined;
  return { id: Number(id), versions, commit };
}

function folderOf({ path }: { path: string }): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

/** Each folder's own files together and the root's first, where Git's order would mix them. */
export function inFolderOrder<File extends { path: string }>(files: readonly File[]): File[] {
  const compare = (a: string, b: string): number => Number(a > b) - Number(a < b);
  return files.toSorted((a, b) => compare(folderOf(a), folderOf(b)));
}

/** The files with these depot paths first, in that order, and then the others as they were. */
export function inGivenOrder<File extends { depotFile: string }>(
  files: readonly File[],
  order: readonly string[],
): File[] {
  const rank = ({ depotFile }: File): number =>
    order.includes(depotFile) ? order.indexOf(depotFile) : order.length;
  return files.toSorted((a, b) => rank(a) - rank(b));
}
