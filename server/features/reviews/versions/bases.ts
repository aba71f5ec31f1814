// What a new version stands on.
import type { Change } from '../../../../models/contracts/files/changes.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { headVersion, type NewVersion } from '../../../../models/rules/reviews/reviews.ts';
import type { Context } from '../../../core/context.ts';
import type { Depot } from '../../../depot/depot.ts';
import { type Draft, draftChange } from '../../changes/index.ts';
import { openDepot } from '../../depots/index.ts';

/** Whether `next` is just what merging `previous` onto its base gives, with no conflict. */
export async function isCleanRebase(
  depot: Depot,
  previous: NewVersion,
  next: NewVersion,
): Promise<boolean> {
  if (!previous.pending || !next.pending) return false;
  if (previous.base === null || next.base === null || previous.base === next.base) return false;
  const merged = await depot.merge({
    base: previous.base,
    onto: next.base,
    change: previous.commit,
  });
  return 'tree' in merged && merged.tree === (await depot.treeOf(next.commit));
}

/** The version of the review's parent that a change builds on, if that is not on the branch. */
async function baseInStack(
  ctx: Context,
  review: Review,
  { status, base, commit }: Change,
): Promise<string | null> {
  if (!review.parent || status !== 'pending' || base === null) return null;
  const parent = await ctx.db.reviews.findOne({ id: review.parent.id });
  const known = [headVersion(review).base, ...(parent?.versions ?? []).map((one) => one.commit)];
  const depot = ctx.app.depots.open(review.depot);

  let nearest: string | null = null;
  for await (const { id } of depot.commits({ heads: [commit], excluding: [base] })) {
    if (id !== commit && known.includes(id)) nearest = id;
  }
  // If the branch has been merged in since, what that brought would pass for the review's own.
  return nearest && (await depot.commonAncestor(base, nearest)) === base ? nearest : null;
}

/** A draft without the commits of the review's parent, if it builds on them. */
export async function asLayer(ctx: Context, review: Review, draft: Draft): Promise<Draft | null> {
  const floor = await baseInStack(ctx, review, draft.change);
  if (!floor) return null;
  const open = await openDepot(ctx, review.depot);
  const own = await draftChange(ctx, open, review.branch, draft.change.commit, floor);
  const { base, description, lineage } = own.change;
  const commitCount = Math.min(draft.commitCount, own.commitCount);
  return { change: { ...draft.change, base, description, lineage }, commitCount };
}
