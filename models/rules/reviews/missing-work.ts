// Whether a push has the work of a version, where Git's history and a merge cannot tell.
import type { Version } from '../../contracts/reviews/reviews.ts';

export function wasPushed({ via }: Pick<Version, 'via'>): boolean {
  return via === 'push' || via === 'stack';
}

export function isInCloneOf(user: string | null, version: Version): boolean {
  return version.user === user && wasPushed(version);
}

/** An update or a change of target only carries the work of the version before. */
export function addsWork({ via, difference }: Version): boolean {
  return difference === 1 && via !== 'update' && via !== 'retarget';
}

function tally(items: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

export interface ThreeLists {
  before: readonly string[];
  after: readonly string[];
  pushed: readonly string[];
}

/** Whether `after` differs from `before`, and `pushed` has gained and lost all that it has. */
export function repeatsChange(lists: ThreeLists): boolean {
  const before = tally(lists.before);
  const after = tally(lists.after);
  const pushed = tally(lists.pushed);
  const direction = (counts: Map<string, number>, item: string): number =>
    Math.sign((counts.get(item) ?? 0) - (before.get(item) ?? 0));
  const changed = [...before.keys(), ...after.keys()].filter((item) => direction(after, item));
  return (
    changed.length > 0 &&
    changed.every((item) => direction(pushed, item) === direction(after, item))
  );
}

/** Whether `after` has items beyond those of `before`, and `pushed` has them all. */
export function hasAdditions(lists: ThreeLists): boolean {
  const before = tally(lists.before);
  const pushed = tally(lists.pushed);
  const added = [...tally(lists.after)].filter(([item, count]) => count > (before.get(item) ?? 0));
  return added.length > 0 && added.every(([item, count]) => (pushed.get(item) ?? 0) >= count);
}
