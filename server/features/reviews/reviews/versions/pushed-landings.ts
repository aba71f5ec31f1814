import type { BranchRef } from '../../../../../models/rules/repositories/depot-path.ts';
import { findKeyword } from '../../../../../models/rules/reviews/descriptions.ts';
import { headVersion } from '../../../../../models/rules/reviews/reviews.ts';
import { type Context, creditedTo } from '../../../../core/context.ts';
import type { DepotWrite } from '../../../repositories/index.ts';
import { IN_TAB } from '../queries.ts';
import { planLanding } from './plans.ts';

/** Lands the open reviews whose head versions, or commits that name them, reach their branch. */
export async function planPushedLandings(
  ctx: Context,
  { depot, branch }: BranchRef,
  { from, to }: { from: string; to: string },
): Promise<DepotWrite[]> {
  const open = await ctx.db.reviews.find({ depot, branch, pending: true, ...IN_TAB.opened });
  if (open.length === 0) return [];

  const pushed = new Set<string>();
  const naming: string[] = [];
  const range = { heads: [to], excluding: [from] };
  for await (const { id, message } of ctx.app.depots.open(depot).commits(range)) {
    pushed.add(id);
    const keyword = findKeyword(message, false);
    if (keyword?.kind === 'update' && open.some((review) => review.id === keyword.review)) {
      naming.push(id);
    }
  }

  const landed = open.filter((review) => pushed.has(headVersion(review).commit));
  const landing = { approves: false, fixes: {}, cleanup: ctx.app.settings.reviews.cleanup.default };
  const landings = await Promise.all(
    landed.map((review) =>
      planLanding(creditedTo(ctx, review.author), review, headVersion(review), landing),
    ),
  );
  if (naming.length === 0) return landings;
  return [
    ...landings,
    { moves: [], outcomes: [{ kind: 'keywordsDue', data: { commits: naming } }] },
  ];
}
