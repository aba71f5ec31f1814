import type { Change } from '../../../../../models/contracts/repositories/changes.ts';
import type { Review, ReviewTab } from '../../../../../models/contracts/reviews/reviews.ts';
import { changeIdOf, splitDescription } from '../../../../../models/rules/reviews/descriptions.ts';
import { matchStack } from '../../../../../models/rules/reviews/stacks.ts';
import { signedIn } from '../../../../access/policy.ts';
import type { Context } from '../../../../core/context.ts';
import type { Commit } from '../../../../depot/depot.ts';
import type { OpenDepot } from '../../../repositories/index.ts';
import { headOfBranch, type ProposedChange } from '../../../repositories/index.ts';
import { IN_TAB } from '../queries.ts';
import {
  asCandidate,
  asPushed,
  findOwnReviews,
  fingerprintOf,
  originOf,
  readReviewCommits,
} from './commit-identity.ts';

/** How many commits and Change-Ids only one of two changes has. */
function distance(first: Change, second: Change): number {
  const all = new Set([...first.lineage, ...second.lineage]);
  return 2 * all.size - first.lineage.length - second.lineage.length;
}

/** The index of the last proposed commit that `relative` has. */
function reach({ commits }: ProposedChange, relative: Change): number {
  const lineage = new Set(relative.lineage);
  return commits.findLastIndex((one) => lineage.has(one.id) || lineage.has(changeIdOf(one) ?? ''));
}

/**
 * The pusher's uncommitted review that shares a commit or a Change-Id with the proposal, if any.
 */
async function findRelative(
  ctx: Context,
  proposed: ProposedChange,
  tab: ReviewTab,
): Promise<{ review: Review; reach: number } | null> {
  const { change } = proposed;
  const { depot, branch, lineage } = change;
  const relatives = await ctx.db.changes.find(
    { depot, status: 'pending', lineage: { $in: lineage }, review: { $ne: null } },
    { sort: { id: -1 } },
  );
  const reviews = await ctx.db.reviews.find({
    id: { $in: relatives.flatMap(({ review }) => review ?? []) },
    author: signedIn(ctx.actor),
    branch,
    pending: true,
    ...IN_TAB[tab],
  });
  // Where one review was pushed on top of another, the push continues the one it is most like.
  const [nearest] = relatives
    .flatMap((relative) => {
      const review = reviews.find(({ id }) => id === relative.review);
      if (!review) return [];
      return { review, reach: reach(proposed, relative), distance: distance(change, relative) };
    })
    .sort((a, b) => b.reach - a.reach || a.distance - b.distance);
  return nearest ?? null;
}

/** The review of the last of these commits that amends a reviewed one. */
async function findAmended(
  ctx: Context,
  open: OpenDepot,
  change: Change,
  { commits, tab }: { commits: readonly Commit[]; tab: ReviewTab },
): Promise<Review | null> {
  const own = commits.length > 0 ? await findOwnReviews(ctx, change, tab) : [];
  if (own.length === 0) return null;
  const { depot } = open;
  const known = await readReviewCommits(depot, await headOfBranch(open, change.branch), own);

  // Comparing files takes a process for each commit, so only those that can match are compared.
  const cluesOf = (commit: Commit): string[] => [
    originOf(commit),
    splitDescription(commit.message).title,
  ];
  const pushedClues = new Set(commits.flatMap(cluesOf));
  const kin = known.filter(({ first }) => cluesOf(first).some((clue) => pushedClues.has(clue)));
  const knownClues = new Set(kin.flatMap(({ first }) => cluesOf(first)));
  const candidates = [];
  for (const one of kin) candidates.push(await asCandidate(depot, one));
  const pushed = [];
  for (const commit of commits) {
    if (cluesOf(commit).some((clue) => knownClues.has(clue)))
      pushed.push(await asPushed(depot, commit));
  }
  const matches = matchStack(pushed, candidates);

  for (const commit of commits.toReversed()) {
    const matched = own.find(({ id }) => id === matches.get(commit.id));
    const holders = known.filter(({ later }) =>
      later.some((one) => fingerprintOf(one) === fingerprintOf(commit)),
    );
    const review = matched ?? (holders.length === 1 ? holders[0]?.review : undefined);
    if (review) return review;
  }
  return null;
}

/** The pusher's uncommitted review, in one tab, that the proposal is another version of. */
export async function findContinuedReview(
  ctx: Context,
  open: OpenDepot,
  proposed: ProposedChange,
  tab: ReviewTab = 'opened',
): Promise<Review | null> {
  const relative = await findRelative(ctx, proposed, tab);
  const commits = proposed.commits.slice(relative ? relative.reach + 1 : 0);
  return (
    (await findAmended(ctx, open, proposed.change, { commits, tab })) ?? relative?.review ?? null
  );
}
