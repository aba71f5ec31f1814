// A pusher who has not fetched may rewrite a commit whose review is committed already.
import { isDeepStrictEqual } from 'node:util';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { statusAsParent } from '../../../../models/rules/reviews/stacks.ts';
import type { Context } from '../../../core/context.ts';
import type { Commit, Depot } from '../../../depot/depot.ts';

async function editsBetween(depot: Depot, base: string | null, commit: string): Promise<object[]> {
  const files = await depot.changedFiles(base, commit);
  return files.map(({ path, fromPath, left, right }) => ({ path, fromPath, left, right }));
}

/** Any difference is work that nobody has reviewed. A commit on top of the landing is a new one. */
async function isCopyOf(depot: Depot, { versions }: Review, pushed: Commit): Promise<boolean> {
  const [parent] = pushed.parents;
  const reviewed = versions.findLast(({ pending }) => pending);
  const landed = versions.findLast(({ pending }) => !pending);
  if (!parent || !reviewed || !landed) return false;
  const isSame = isDeepStrictEqual(
    await editsBetween(depot, parent, pushed.id),
    await editsBetween(depot, reviewed.base, reviewed.commit),
  );
  return isSame && !(await depot.contains(parent, landed.commit));
}

async function committedBeneath({ db }: Context, own: readonly Review[]): Promise<Review[]> {
  const stacks = [...new Set(own.flatMap(({ stack }) => stack?.id ?? []))];
  if (stacks.length === 0) return [];
  const reviews = await db.reviews.find({ 'stack.id': { $in: stacks }, pending: false });
  return reviews.filter((review) => statusAsParent(review) === 'committed');
}

/**
 * Adds to `founded` the commits at the bottom of a push that only repeat a committed review of one
 * of the pusher's stacks.
 */
export async function withLandedCopies(
  ctx: Context,
  depot: Depot,
  { commits, own }: { commits: readonly Commit[]; own: readonly Review[] },
  founded: ReadonlyMap<string, Review>,
): Promise<Map<string, Review>> {
  const all = new Map(founded);
  const left = new Set(await committedBeneath(ctx, own));
  for (const commit of commits) {
    for (const review of left) {
      if (all.has(commit.id) || !(await isCopyOf(depot, review, commit))) continue;
      all.set(commit.id, review);
      left.delete(review);
    }
    if (!all.has(commit.id)) break;
  }
  return all;
}
