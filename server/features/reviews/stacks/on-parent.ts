// A review of several commits that builds on another, as a second local branch does.
import { randomUUID } from 'node:crypto';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { statusAsParent } from '../../../../models/rules/reviews/stacks.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict } from '../../../core/errors.ts';
import type { DepotWrite, ProposedChange } from '../../repositories/index.ts';
import { aboveReview, loadReview } from '../reviews/index.ts';
import { placing } from './plan.ts';

interface OnParent {
  /** Without the parent's commits. */
  proposed: ProposedChange;
  place: Pick<Review, 'stack' | 'parent'>;
  /** They put the parent into the stack. */
  writes: DepotWrite[];
}

export async function planOnParent(
  ctx: Context,
  whole: ProposedChange,
  id: number,
): Promise<OnParent> {
  const parent = await loadReview(ctx, id);
  const { depot, branch } = whole.change;
  if (parent.depot !== depot || parent.branch !== branch) {
    throw new Conflict(`Review ${id} is for //${parent.depot}/${parent.branch}, not ${branch}.`);
  }
  const proposed = await aboveReview(ctx, whole, parent);
  if (!proposed) {
    throw new Conflict(
      `These commits build on no version of review ${id}. Push that review first, or rebase onto refs/reviews/${id}/${parent.versions.length}.`,
    );
  }
  const below = parent.stack ?? { id: randomUUID(), position: 1 };
  return {
    proposed,
    place: {
      stack: { id: below.id, position: below.position + 1 },
      parent: { id, status: statusAsParent(parent) },
    },
    writes: [placing(parent, { stack: below, parent: parent.parent })],
  };
}
