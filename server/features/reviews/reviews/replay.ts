// A review's commits one by one on another base, as `git rebase` makes them.
import { splitDescription } from '../../../../models/rules/reviews/descriptions.ts';
import { namingFiles } from '../../../../models/rules/reviews/merge-conflicts.ts';
import type { Commit, Depot, MergeResult, Signature, Span, Tree } from '../../../depot/depot.ts';
import { commitsById, commitsOfVersion } from './squash.ts';

/** Each commit takes a merge, and all of them run under the depot's lease. */
export const MAX_REPLAYED = 100;

interface Target {
  onto: string;
  /** What merging the version into `onto` gives. The last commit must come to the same. */
  tree: Tree;
  committer: Signature;
}

/** The last of the new commits, or why there are none, as a clause. */
export type Replay = { tip: string } | { obstacle: string; conflicts?: string[] };

function nameOf({ message }: Commit): string {
  return `the commit "${splitDescription(message).title}"`;
}

/** The files of `onto`, with what a commit did since `parent`. */
async function pick(depot: Depot, id: string, parent: string, onto: string): Promise<MergeResult> {
  const [before, after] = [await depot.treeOf(parent), await depot.treeOf(id)];
  if (before === (await depot.treeOf(onto))) {
    return { tree: after, changesNothing: before === after };
  }
  return depot.merge({ base: parent, onto, change: id });
}

export async function replayOne(
  depot: Depot,
  commit: Commit,
  { onto, committer }: Omit<Target, 'tree'>,
): Promise<Replay> {
  const { id, signature: author, message, changeId } = commit;
  const [parent] = commit.parents;
  if (!parent) return { obstacle: `${nameOf(commit)} starts a history of its own` };
  if (parent === onto) return { tip: id };

  const picked = await pick(depot, id, parent, onto);
  if ('conflicts' in picked) {
    const { conflicts } = picked;
    return { obstacle: `${nameOf(commit)} conflicts in ${namingFiles(conflicts)}`, conflicts };
  }
  // Git drops a commit that has become empty, and keeps one that was made so.
  const wasEmpty = (await depot.treeOf(parent)) === (await depot.treeOf(id));
  if (picked.changesNothing && !wasEmpty) return { tip: onto };
  const { tree } = picked;
  return {
    tip: await depot.writeCommit({ tree, parents: [onto], author, committer, message, changeId }),
  };
}

/** Replays the version's own commits, so nothing below its base comes along. Merges are left out. */
export async function replayOnto(
  depot: Depot,
  { base, commit }: Span,
  { onto, tree, committer }: Target,
): Promise<Replay> {
  const own = await commitsById(depot, { heads: [commit], excluding: [onto, base ?? onto] });
  const commits = [...own.values()].filter(({ parents }) => parents.length < 2);
  if (commits.length > MAX_REPLAYED) {
    return { obstacle: `it has ${commits.length} commits, and the limit is ${MAX_REPLAYED}` };
  }

  let tip = onto;
  for (const one of commits) {
    const replayed = await replayOne(depot, one, { onto: tip, committer });
    if ('obstacle' in replayed) return replayed;
    tip = replayed.tip;
  }
  if (tip !== onto && (await depot.treeOf(tip)) === tree) return { tip };
  return { obstacle: 'its commits, taken one by one, do not give what was reviewed' };
}

/** Each commit's message, and which of the others are its parents. */
function outlineOf(commits: readonly Commit[]): string {
  const places = new Map(commits.map(({ id }, index) => [id, index]));
  return JSON.stringify(
    commits.map(({ message, parents }) => [message, parents.map((id) => places.get(id))]),
  );
}

async function makesSameChange(depot: Depot, one: Commit, other: Commit): Promise<boolean> {
  if (one.id === other.id) return true;
  const [[parent], [onto]] = [one.parents, other.parents];
  const picked =
    parent && onto ? await pick(depot, one.id, parent, onto) : { tree: await depot.treeOf(one.id) };
  return 'tree' in picked && picked.tree === (await depot.treeOf(other.id));
}

/**
 * Whether two versions with the same sum also have the same commits, but for a clean rebase and for
 * authors, dates and signatures.
 */
export async function hasSameCommits(depot: Depot, earlier: Span, later: Span): Promise<boolean> {
  const before = await commitsOfVersion(depot, earlier);
  const after = await commitsOfVersion(depot, later);
  if (outlineOf(before) !== outlineOf(after)) return false;
  // The last commit's files are the sum.
  for (const [index, one] of before.slice(0, -1).entries()) {
    const other = after[index];
    if (!other || !(await makesSameChange(depot, one, other))) return false;
  }
  return true;
}
