import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import type { SuggestedReviewer } from '../../../../models/contracts/reviews/rework.ts';
import { headVersion } from '../../../../models/rules/reviews/reviews.ts';
import { authorize } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { countOwned, loadReview } from '../reviews/index.ts';
import { couldReview } from './could-review.ts';
import { countLastChanged } from './last-changed.ts';

const MAX_SUGGESTED = 5;

/** Those who are not in the review and could take it on. A group needs one such member. */
async function available(ctx: Context, review: Review, ids: string[]): Promise<string[]> {
  const { directory } = ctx.actor;
  const absent = ids.filter((id) => !review.participants.some((one) => one.id === id));
  const users = await ctx.db.users.find({ id: { $in: [...directory.expand(absent)] } });
  const able = users.filter((user) => couldReview(ctx, user, review));
  return absent.filter((id) => able.some((user) => directory.includes([id], user.id)));
}

/** Owners first, then those who know the lines best. */
export async function suggestReviewers(ctx: Context, id: number): Promise<SuggestedReviewer[]> {
  const review = await loadReview(ctx, id);
  authorize(ctx.actor, 'review.editReviewers', review);
  const depot = ctx.app.depots.open(review.depot);
  const { base, commit } = headVersion(review);
  const files = await depot.changedFiles(base, commit);

  // From the branch, so that a review cannot choose its own owners.
  const head = (await depot.branches()).get(review.branch);
  const owned = head ? await countOwned(ctx, depot, head, files) : new Map<string, number>();
  const written = base
    ? await countLastChanged(ctx, { depot: review.depot, base }, files)
    : new Map<string, number>();

  const ids = await available(ctx, review, [...new Set([...owned.keys(), ...written.keys()])]);
  return ids
    .map((one) => ({ id: one, files: owned.get(one) ?? 0, lines: written.get(one) ?? 0 }))
    .sort((a, b) => b.files - a.files || b.lines - a.lines || a.id.localeCompare(b.id))
    .slice(0, MAX_SUGGESTED);
}
