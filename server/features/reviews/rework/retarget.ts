// Changes a review's target branch.
import { randomUUID } from 'node:crypto';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { headVersion, isLanding, tabOf } from '../../../../models/rules/reviews/reviews.ts';
import { authorize } from '../../../access/policy.ts';
import { type Context, unrestricted } from '../../../core/context.ts';
import { Conflict, invalidField } from '../../../core/errors.ts';
import {
  type DepotWrite,
  type OpenDepot,
  proposeChange,
  shelve,
  writeDepot,
} from '../../repositories/index.ts';
import { loadReview, planVersion } from '../reviews/index.ts';
import { placing } from '../stacks/index.ts';

/** Plans a version with the same commits for `branch`. Its old base does not become part of it. */
export async function planRetarget(
  ctx: Context,
  open: OpenDepot,
  review: Review,
  branch: string,
): Promise<DepotWrite[]> {
  const { base, commit } = headVersion(review);
  const proposed = await proposeChange(ctx, open, branch, commit, { settled: base ? [base] : [] });
  const plan = await planVersion(
    ctx,
    review,
    { ...proposed, isLayer: true },
    { via: 'retarget', formerBranch: review.branch },
  );
  if (!plan) return [];
  const moved = { review: review.id, from: review.branch, to: branch };
  const paths: DepotWrite = { moves: [], outcomes: [{ kind: 'pathsMoved', data: moved }] };
  return [shelve(proposed.change), paths, plan];
}

/** The open reviews that are built on a review, directly or not, from the bottom up. */
export async function findAbove(ctx: Context, review: Review): Promise<Review[]> {
  const line = [review];
  for (const { id } of line) {
    const children = await ctx.db.reviews.find({ 'parent.id': id, pending: true });
    const isNew = (child: Review): boolean => line.every((known) => known.id !== child.id);
    line.push(...children.filter((child) => tabOf(child) === 'opened' && isNew(child)));
  }
  return line.slice(1);
}

/** The reviews below stay with their branch, so those that move become a stack of their own. */
function planLeavingStack(review: Review, above: readonly Review[]): DepotWrite[] {
  if (!review.stack && !review.parent) return [];
  const id = randomUUID();
  const stack = above.length > 0 ? { id, position: 1 } : null;
  return [
    placing(review, { stack, parent: null }),
    ...above.map((one, index) =>
      placing(one, { stack: { id, position: index + 2 }, parent: one.parent }),
    ),
  ];
}

/** The reviews that are built on it move with it, since they need its commits. */
export async function retargetReview(ctx: Context, id: number, branch: string): Promise<Review> {
  const seen = await loadReview(ctx, id);
  authorize(ctx.actor, 'review.retarget', seen);

  await writeDepot(ctx, seen.depot, async (writer) => {
    const review = await loadReview(ctx, id);
    if (!review.pending) throw new Conflict(`Review ${id} is already committed.`);
    if (isLanding(review)) throw new Conflict(`Review ${id} is being committed.`);
    if (review.branch === branch) return;
    if (!(await writer.depot.branches()).has(branch)) {
      throw invalidField('branch', `The depot ${review.depot} has no branch ${branch}.`);
    }
    const above = await findAbove(ctx, review);
    const writes = planLeavingStack(review, above);
    for (const one of [review, ...above]) {
      writes.push(...(await planRetarget(ctx, writer, one, branch)));
    }
    await writer.apply(writes);
  });
  return loadReview(unrestricted(ctx), id);
}
