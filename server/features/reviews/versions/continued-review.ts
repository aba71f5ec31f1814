import type { Change } from '../../../../models/contracts/files/changes.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { signedIn } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { IN_TAB } from '../queries.ts';

/** How many commits and Change-Ids only one of two changes has. */
function distance(first: Change, second: Change): number {
  const all = new Set([...first.lineage, ...second.lineage]);
  return 2 * all.size - first.lineage.length - second.lineage.length;
}

/** The pusher's open review that shares a commit or a Change-Id with this change, if any. */
export async function findContinuedReview(ctx: Context, change: Change): Promise<Review | null> {
  const { depot, branch, lineage } = change;
  const relatives = await ctx.db.changes.find(
    { depot, status: 'pending', lineage: { $in: lineage }, review: { $ne: null } },
    { sort: { id: -1 } },
  );
  const open = await ctx.db.reviews.find({
    id: { $in: relatives.flatMap(({ review }) => review ?? []) },
    author: signedIn(ctx.actor),
    branch,
    pending: true,
    ...IN_TAB.opened,
  });
  // Where one review was pushed on top of another, the push continues the one it is most like.
  const [nearest] = relatives
    .sort((a, b) => distance(change, a) - distance(change, b))
    .flatMap((relative) => open.filter(({ id }) => id === relative.review));
  return nearest ?? null;
}
