// An update that stops at a conflict and goes on once that is resolved, as `git rebase` does.
import type { Stop } from '../../../../models/contracts/editing/resolutions.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { strategyOf } from '../../../../models/rules/landing/strategies.ts';
import { splitDescription } from '../../../../models/rules/reviews/descriptions.ts';
import { keepsCommits } from '../../../../models/rules/reviews/kept-commits.ts';
import { headVersion } from '../../../../models/rules/reviews/reviews.ts';
import { authorize, signedIn } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict } from '../../../core/errors.ts';
import type { Commit, Depot, Identity, Tree } from '../../../depot/depot.ts';
import { identityOf, loadUser } from '../../people/index.ts';
import {
  type DepotWrite,
  headOfBranch,
  type OpenDepot,
  proposeChange,
  shelve,
} from '../../repositories/index.ts';
import {
  commitsById,
  MAX_REPLAYED,
  outlineSquash,
  planVersion,
  replayOne,
} from '../reviews/index.ts';
import { crediting } from './crediting.ts';
import { checkSeesParent, checkUpdatable, pushCommand, targetName, writeSquash } from './rebase.ts';
import { rebaseTarget } from './rebase-target.ts';

/** The files of a stopped merge once it is resolved, and who worked on them. */
export interface Resolved {
  tree: Tree;
  people: Identity[];
}

/** The writes that make a version, or a review. */
export interface Finished {
  commit: string;
  saved: { change: number; review: number; version: number };
  writes: DepotWrite[];
}

type Start = Pick<Stop, 'act' | 'change' | 'branch' | 'floor' | 'update' | 'copy'>;

interface Rebase {
  depot: Depot;
  review: Review;
  start: Start;
  committer: Identity;
  /** The head version's own commits, oldest first. */
  commits: Commit[];
}

async function prepare(ctx: Context, depot: Depot, review: Review, start: Start): Promise<Rebase> {
  const { base, commit } = headVersion(review);
  const excluding = [start.floor, base ?? start.floor];
  const commits = [...(await commitsById(depot, { heads: [commit], excluding })).values()];
  const committer = identityOf(await loadUser(ctx, signedIn(ctx.actor)));
  return { depot, review, start, committer, commits };
}

function cannotKeepCommits(review: Review, why: string): Conflict {
  return new Conflict(
    `Review ${review.id} cannot keep its commits on ${targetName(review)}: ${why}. Update it in your clone, then run: ${pushCommand(review)}`,
  );
}

/** Replays the commits from the one at `first`, up to the next conflict. */
async function replayFrom(rebase: Rebase, first: number, tip: string): Promise<Stop | string> {
  const { depot, review, start, committer, commits } = rebase;
  // Leaving a merge out would lose whatever was resolved in it.
  if (commits.some(({ parents }) => parents.length > 1)) {
    throw cannotKeepCommits(review, 'it has a merge commit');
  }
  if (commits.length > MAX_REPLAYED) {
    throw cannotKeepCommits(review, `it has more than ${MAX_REPLAYED} commits`);
  }
  let onto = tip;
  for (const [index, commit] of [...commits.entries()].slice(first)) {
    const replayed = await replayOne(depot, commit, { onto, committer });
    if ('tip' in replayed) {
      onto = replayed.tip;
      continue;
    }
    if (!replayed.conflicts) throw cannotKeepCommits(review, replayed.obstacle);
    const { title } = splitDescription(commit.message);
    return {
      ...start,
      step: { number: index + 1, count: commits.length, title },
      sides: { base: commit.parents[0] ?? '', onto, change: commit.id },
      byHistory: false,
    };
  }
  return onto;
}

/** The first conflict on the way to what the review should stand on now. */
export async function startUpdate(ctx: Context, open: OpenDepot, review: Review): Promise<Stop> {
  authorize(ctx.actor, 'review.update', review);
  checkUpdatable(review);
  await checkSeesParent(ctx, review);
  const { id, branch } = review;
  const head = await headOfBranch(open, branch);
  const floor = await rebaseTarget(ctx, review, head);
  const { base, commit } = headVersion(review);
  const noConflict = new Conflict(`Review ${id} has no conflict with ${targetName(review)}.`);
  if (base === null || base === floor) throw noConflict;

  const update = { base, isOnParent: floor !== head };
  const start = { act: 'update', change: null, branch, floor, update, copy: null } as const;
  const rebase = await prepare(ctx, open.depot, review, start);
  const sides = { base, onto: floor, change: commit };
  const isClean = 'tree' in (await open.depot.mergeHistories(sides));
  if (rebase.commits.length < 2 || !keepsCommits(strategyOf(review, ctx.actor.directory))) {
    if (isClean) throw noConflict;
    return { ...start, step: null, sides, byHistory: true };
  }
  const stop = await replayFrom(rebase, 0, floor);
  if (typeof stop !== 'string') return stop;
  throw isClean ? noConflict : cannotKeepCommits(review, 'only their sum conflicts');
}

/** Why what has happened to the review since `stop` cannot be merged with its resolution, or null. */
export async function findObstacle(
  depot: Depot,
  review: Review,
  stop: Stop,
): Promise<string | null> {
  const { base, commit } = headVersion(review);
  if (review.branch !== stop.branch) return `is now for ${review.branch}`;
  if (base !== stop.update?.base) return 'was rebased meanwhile';
  const isRewritten = stop.step !== null && !(await depot.contains(commit, stop.sides.change));
  return isRewritten ? 'has had its commits rewritten meanwhile' : null;
}

async function continueReplay(
  rebase: Rebase,
  { sides }: Stop,
  { tree, people }: Resolved,
): Promise<Stop | string> {
  const { depot, review, committer, commits } = rebase;
  const index = commits.findIndex(({ id }) => id === sides.change);
  const commit = commits[index];
  if (!commit) throw cannotKeepCommits(review, 'its commits have changed');
  // Git drops a commit that has become empty.
  if (tree === (await depot.treeOf(sides.onto))) return replayFrom(rebase, index + 1, sides.onto);
  const tip = await depot.writeCommit({
    tree,
    parents: [sides.onto],
    author: commit.signature,
    committer,
    changeId: commit.changeId,
    message: crediting(commit.message, people, commit.author),
  });
  return replayFrom(rebase, index + 1, tip);
}

/** Versions that came meanwhile are merged into the resolution, which may stop again. */
async function continueSquash(
  rebase: Rebase,
  stop: Stop,
  resolved: Resolved,
): Promise<Stop | string> {
  const { depot, review, start, committer, commits } = rebase;
  const { floor, update } = start;
  const { commit, mergedParents } = headVersion(review);
  const span = { base: update?.base ?? floor, commit, mergedParents, onto: floor };
  const outline = await outlineSquash(depot, new Map(commits.map((one) => [one.id, one])), span);
  if (!outline) return floor;
  const write = (tree: Tree): Promise<string> =>
    writeSquash(depot, { ...outline, tree }, committer, resolved.people);

  const tip = await write(resolved.tree);
  if (commit === stop.sides.change) return tip;
  const sides = { base: stop.sides.change, onto: tip, change: commit };
  const merged = await depot.merge(sides);
  return 'tree' in merged ? write(merged.tree) : { ...stop, sides, byHistory: false };
}

/** The next conflict, or else the review's next version. That stands on what it was merged with. */
export async function continueUpdate(
  ctx: Context,
  open: OpenDepot,
  review: Review,
  stop: Stop,
  resolved: Resolved,
  writers: string[],
): Promise<Stop | Finished> {
  const { depot } = open;
  const { id, branch } = review;
  authorize(ctx.actor, 'review.update', review);
  checkUpdatable(review);
  const obstacle = await findObstacle(depot, review, stop);
  if (obstacle) {
    throw new Conflict(
      `Review ${id} ${obstacle}, so this resolution no longer fits it. If it still conflicts, start again from its page. This edit stays, to copy from.`,
    );
  }
  const rebase = await prepare(ctx, depot, review, stop);
  const tip = await (stop.step ? continueReplay : continueSquash)(rebase, stop, resolved);
  if (typeof tip !== 'string') return tip;

  const { floor, update } = stop;
  const nothingLeft = new Conflict(
    `Resolved this way, review ${id} changes nothing. Keep some of its change, or archive it.`,
  );
  if ((await depot.treeOf(tip)) === (await depot.treeOf(floor))) throw nothingLeft;
  const place = update?.isOnParent ? { floor } : { settled: [floor] };
  const proposed = await proposeChange(ctx, open, branch, tip, place);
  const plan = await planVersion(ctx, review, proposed, { writers });
  if (!plan) throw nothingLeft;
  const saved = { change: proposed.change.id, review: id, version: plan.version };
  return { commit: tip, saved, writes: [shelve(proposed.change), plan] };
}
