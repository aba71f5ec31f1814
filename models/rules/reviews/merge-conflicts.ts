import type { MergeConflicts } from '../../contracts/reviews/readiness.ts';

const MAX_NAMED_FILES = 50;

/** The conflicting files, as a review stores them. */
export function summarizeConflicts(conflicts: readonly string[]): MergeConflicts {
  return { files: conflicts.slice(0, MAX_NAMED_FILES), count: conflicts.length };
}

/** Conflicting files, for a message. */
export function namingFiles(conflicts: readonly string[]): string {
  const { files, count } = summarizeConflicts(conflicts);
  return files.join(', ') + (count > files.length ? ` and ${count - files.length} more` : '');
}

interface Touched {
  path: string;
  fromPath: string | null;
  action: string;
}

function pathsOf(files: readonly Touched[]): Set<string> {
  return new Set(files.flatMap(({ path, fromPath }) => [path, fromPath ?? path]));
}

export function liesAtOrUnder(path: string, others: ReadonlySet<string>): boolean {
  const names = path.split('/');
  return names.some((_, index) => others.has(names.slice(0, index + 1).join('/')));
}

/** Whether two changes touch the same file, or one a file where the other has a folder. */
export function pathsOverlap(first: ReadonlySet<string>, second: ReadonlySet<string>): boolean {
  return (
    [...first].some((path) => liesAtOrUnder(path, second)) ||
    [...second].some((path) => liesAtOrUnder(path, first))
  );
}

function mayDisturb(first: readonly Touched[], second: readonly Touched[]): boolean {
  // A new file in a folder that the other side renamed is a conflict too.
  const leaves = first.some(({ action }) => action === 'move' || action === 'delete');
  if (leaves && second.some(({ action }) => action === 'move' || action === 'add')) return true;
  const others = pathsOf(second);
  return [...pathsOf(first)].some((path) => liesAtOrUnder(path, others));
}

/** False if two changes to one base cannot conflict, which saves merging them to find out. */
export function mayConflict(ours: readonly Touched[], theirs: readonly Touched[]): boolean {
  return mayDisturb(ours, theirs) || mayDisturb(theirs, ours);
}
