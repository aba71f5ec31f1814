import type { Review } from '../../../../../models/contracts/reviews/reviews.ts';
import type { BranchRef } from '../../../../../models/rules/repositories/depot-path.ts';
import { findKeyword } from '../../../../../models/rules/reviews/descriptions.ts';
import { headVersion } from '../../../../../models/rules/reviews/reviews.ts';
import { type Context, creditedTo } from '../../../../core/context.ts';
import type { DepotWrite } from '../../../repositories/index.ts';
import { IN_TAB } from '../queries.ts';
import { planLanding } from './plans.ts';

interface Move {
  from: string;
  to: string;
}

/** A commit that marks an open review as committed by reaching its branch. */
export interface PushedLanding {
  review: Review;
  commit: string;
  /** It is not the review's head version, and only names the review. */
  byKeyword: boolean;
}

/** One query for all, since a push can move thousands of branches. */
export async function branchesWithOpenReviews(
  { db }: Context,
  depot: string,
  branches: string[],
): Promise<Set<string>> {
  if (branches.length === 0) return new Set();
  const filter = { depot, branch: { $in: branches }, pending: true, ...IN_TAB.opened };
  return new Set(await db.reviews.distinct('branch', filter));
}

export async function findPushedLandings(
  ctx: Context,
  { depot, branch }: BranchRef,
  { from, to }: Move,
): Promise<PushedLanding[]> {
  const open = await ctx.db.reviews.find({ depot, branch, pending: true, ...IN_TAB.opened });
  if (open.length === 0) return [];

  const pushed = new Set<string>();
  const naming: PushedLanding[] = [];
  const range = { heads: [to], excluding: [from] };
  for await (const { id, message } of ctx.app.depots.open(depot).commits(range)) {
    pushed.add(id);
    const keyword = findKeyword(message, false);
    const review = keyword?.kind === 'update' && open.find((one) => one.id === keyword.review);
    if (review) naming.push({ review, commit: id, byKeyword: true });
  }
  const own = open
    .map((review) => ({ review, commit: headVersion(review).commit, byKeyword: false }))
    .filter(({ commit }) => pushed.has(commit));
  return [...own, ...naming];
}

/** Lands the open reviews whose head versions, or commits that name them, reach their branch. */
export async function planPushedLandings(
  ctx: Context,
  place: BranchRef,
  move: Move,
): Promise<DepotWrite[]> {
  const found = await findPushedLandings(ctx, place, move);
  const landed = found.filter(({ byKeyword }) => !byKeyword);
  const landing = { approves: false, fixes: {}, cleanup: ctx.app.settings.reviews.cleanup.default };
  const landings = await Promise.all(
    landed.map(({ review }) =>
      planLanding(creditedTo(ctx, review.author), review, headVersion(review), landing),
    ),
  );
  const naming = found.flatMap(({ byKeyword, commit }) => (byKeyword ? commit : []));
  if (naming.length === 0) return landings;
  return [
    ...landings,
    { moves: [], outcomes: [{ kind: 'keywordsDue', data: { commits: naming } }] },
  ];
}
