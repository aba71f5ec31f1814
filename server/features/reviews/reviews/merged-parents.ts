// Tells a review's merges of other branches, which a squash keeps, from merges of its own work.
import type { Version } from '../../../../models/contracts/reviews/reviews.ts';
import type { Commit, Depot, Holder, Span } from '../../../depot/depot.ts';

type Commits = ReadonlyMap<string, Commit>;

export type MergingSpan = Span & Pick<Version, 'mergedParents'>;

function buildsOnAny(commits: Commits, tip: string, ids: ReadonlySet<string>): boolean {
  const reached = new Set([tip]);
  for (const id of reached) {
    if (ids.has(id)) return true;
    for (const parent of commits.get(id)?.parents ?? []) reached.add(parent);
  }
  return false;
}

/** A branch or tag that has the merge too is only a copy of the review. */
async function isOfOtherBranch(depot: Depot, side: string, merge: string): Promise<boolean> {
  const keyOf = ({ kind, name }: Holder): string => `${kind} ${name}`;
  const holders = await depot.holdersOf(side);
  const copies = new Set(holders.length > 0 ? (await depot.holdersOf(merge)).map(keyOf) : []);
  return holders.some((holder) => !copies.has(keyOf(holder)));
}

/**
 * The further parents that a squash of `commits` keeps, or undefined if they have no merge. A side
 * counts if another branch or a tag holds it, or if it is among `earlier`. One that builds on the
 * review's own commits does not, as after `git pull` on a shared topic. A version that changes no
 * file is there only for its merges, so it keeps them all.
 */
export async function findMergedParents(
  depot: Depot,
  commits: Commits,
  { base, commit }: Span,
  earlier: readonly string[] = [],
): Promise<string[] | undefined> {
  if (!base || [...commits.values()].every(({ parents }) => parents.length < 2)) return undefined;
  const changesNothing = (await depot.treeOf(base)) === (await depot.treeOf(commit));
  const own = new Set<string>();
  const isKept = async (side: string, merge: string): Promise<boolean> =>
    changesNothing ||
    earlier.includes(side) ||
    (!buildsOnAny(commits, side, own) && (await isOfOtherBranch(depot, side, merge)));

  const kept = new Set<string>();
  // A side that is squashed may itself have merged a branch.
  const tips = [commit];
  for (const tip of tips) {
    const line: Commit[] = [];
    for (let at = commits.get(tip); at && !own.has(at.id); at = commits.get(at.parents[0] ?? '')) {
      own.add(at.id);
      line.push(at);
    }
    for (const { id, parents } of line.toReversed()) {
      for (const side of parents.slice(1).filter((parent) => commits.has(parent))) {
        if (await isKept(side, id)) kept.add(side);
        else tips.push(side);
      }
    }
  }
  return [...kept];
}

/** Whether two versions would give a squash other parents. One that the branch has by now is none. */
export async function mergesOtherParents(
  depot: Depot,
  { mergedParents: before = [] }: MergingSpan,
  { mergedParents: after = [], base }: MergingSpan,
): Promise<boolean> {
  if (after.some((parent) => !before.includes(parent))) return true;
  for (const dropped of before.filter((parent) => !after.includes(parent))) {
    if (!base || !(await depot.contains(base, dropped))) return true;
  }
  return false;
}
