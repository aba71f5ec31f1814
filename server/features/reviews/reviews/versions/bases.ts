// Finds a new version's base, and so which of the pushed commits are its own.
import type { Review } from '../../../../../models/contracts/reviews/reviews.ts';
import { headVersion, type NewVersion } from '../../../../../models/rules/reviews/reviews.ts';
import type { Context } from '../../../../core/context.ts';
import type { Depot } from '../../../../depot/depot.ts';
import { openDepot, type ProposedChange, proposeChange } from '../../../repositories/index.ts';
import { commitsById, commitsOfVersion } from '../squash.ts';
import { fingerprintOf } from './commit-identity.ts';

/** Whether `next` is just what merging `previous` onto its base gives, with no conflict. */
export async function isCleanRebase(
  depot: Depot,
  previous: NewVersion,
  next: NewVersion,
): Promise<boolean> {
  if (!previous.pending || !next.pending) return false;
  if (previous.base === null || next.base === null || previous.base === next.base) return false;
  const merged = await depot.mergeHistories({
    base: previous.base,
    onto: next.base,
    change: previous.commit,
  });
  return 'tree' in merged && merged.tree === (await depot.treeOf(next.commit));
}

/** The proposed commits that are reachable from `heads`. */
async function reachedFrom(
  ctx: Context,
  { change, commits }: ProposedChange,
  heads: readonly string[],
): Promise<string[]> {
  const { depot, base, commit } = change;
  if (base === null || heads.every((head) => head === base)) return [];
  const range = { heads: [commit], excluding: [base, ...heads] };
  const beyond = await commitsById(ctx.app.depots.open(depot), range);
  return commits.flatMap(({ id }) => (beyond.has(id) ? [] : id));
}

function versionsBelowTip(
  { change, commits }: ProposedChange,
  reviews: readonly Review[],
): string[] {
  const below = new Set(commits.map(({ id }) => id).filter((id) => id !== change.commit));
  return reviews.flatMap(({ versions }) =>
    versions.flatMap(({ commit }) => (below.has(commit) ? commit : [])),
  );
}

async function leavingOut(
  ctx: Context,
  proposed: ProposedChange,
  ids: readonly string[],
): Promise<ProposedChange> {
  if (ids.length === 0) return proposed;
  const { change, commits } = proposed;
  const leftOut = new Set(ids);
  const own = commits.filter(({ id }) => !leftOut.has(id));
  const boundary = own.flatMap(({ parents }) => parents).filter((id) => leftOut.has(id));
  const settled = [...(change.base ? [change.base] : []), ...boundary];
  const open = await openDepot(ctx, change.depot);
  const narrow = await proposeChange(ctx, open, change.branch, change.commit, { settled });
  return { ...narrow, change: { ...narrow.change, id: change.id } };
}

/**
 * The proposal without the commits of `parent`, or null if it builds on no version of that review.
 */
export async function aboveReview(
  ctx: Context,
  proposed: ProposedChange,
  parent: Review,
): Promise<ProposedChange | null> {
  const theirs = await reachedFrom(ctx, proposed, versionsBelowTip(proposed, [parent]));
  return theirs.length > 0 ? leavingOut(ctx, proposed, theirs) : null;
}

/** The proposed commits that are amended or rebased copies of the parent review's. */
async function copiesOfParent(
  ctx: Context,
  { change, commits }: ProposedChange,
  review: Review,
  parent: Review,
): Promise<string[]> {
  if (review.parent?.status === 'abandoned' || commits.length < 2) return [];
  const depot = ctx.app.depots.open(change.depot);
  const [theirs, own] = await Promise.all(
    [parent, review].map(async ({ versions }) => {
      const latest = versions.findLast(({ pending }) => pending);
      return new Set((await commitsOfVersion(depot, latest)).map(fingerprintOf));
    }),
  );
  // A parent's commit that was reordered above one of the review's own becomes the review's too.
  const firstOwn = commits.findIndex((commit) => own?.has(fingerprintOf(commit)));
  const below = commits.slice(0, firstOwn);
  return below.flatMap((commit) => (theirs?.has(fingerprintOf(commit)) ? commit.id : []));
}

/**
 * The proposal without the review's earlier base, which may have been rewritten off the branch, and
 * without its parent's commits. Null if it has neither.
 */
export async function aboveBase(
  ctx: Context,
  review: Review,
  proposed: ProposedChange,
): Promise<ProposedChange | null> {
  const { base } = headVersion(review);
  const parent = review.parent && (await ctx.db.reviews.findOne({ id: review.parent.id }));
  const heads = [
    ...(base ? [base] : []),
    ...(parent ? versionsBelowTip(proposed, [parent]) : []),
    ...(parent ? await copiesOfParent(ctx, proposed, review, parent) : []),
  ];
  const inherited = await reachedFrom(ctx, proposed, heads);
  const keepsSome = inherited.length > 0 && !inherited.includes(proposed.change.commit);
  return keepsSome ? leavingOut(ctx, proposed, inherited) : null;
}

/**
 * The proposed commits that were once on the branch. Pushing only such commits is deliberate, so
 * then none count.
 */
export async function rewrittenOff(ctx: Context, proposed: ProposedChange): Promise<string[]> {
  const { depot, branch, commit } = proposed.change;
  const dropped = await reachedFrom(
    ctx,
    proposed,
    await ctx.app.depots.open(depot).formerHeads(branch),
  );
  return dropped.includes(commit) ? [] : dropped;
}

/** The proposed commits that have reached the branch as a squash. */
async function squashedAlready(ctx: Context, proposed: ProposedChange): Promise<string[]> {
  const { depot, branch, commit, lineage } = proposed.change;
  if (proposed.commits.length < 2) return [];
  const holders = await ctx.db.reviews.find({
    'versions.commit': { $in: lineage },
    depot,
    branch,
    pending: false,
  });
  const earlier = holders.filter(({ versions }) => versions.every((one) => one.commit !== commit));
  return reachedFrom(ctx, proposed, versionsBelowTip(proposed, earlier));
}

/**
 * The pushed commits without those that the branch has already had. A stale clone still carries
 * them, and they must not come back. Commits that `review` already has stay its own.
 */
export async function withoutSettled(
  ctx: Context,
  proposed: ProposedChange,
  review?: Review,
): Promise<ProposedChange> {
  const settled = [
    ...(await rewrittenOff(ctx, proposed)),
    ...(await squashedAlready(ctx, proposed)),
  ];
  if (settled.length === 0) return proposed;
  const previous = review && (await ctx.db.changes.findOne({ id: headVersion(review).change }));
  const own = new Set(previous?.lineage);
  return leavingOut(
    ctx,
    proposed,
    settled.filter((id) => !own.has(id)),
  );
}
