// Keeps each review's place in its stack, and what it knows of its parent.

import { isDeepStrictEqual } from 'node:util';
import type { ParentStatus } from '../../../../models/contracts/reviews/readiness.ts';
import type { ReviewCause } from '../../../../models/contracts/reviews/review-causes.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import type { Outcomes } from '../../../../models/db/records.ts';
import { withHolds } from '../../../../models/rules/people/privacy.ts';
import { statusAsParent } from '../../../../models/rules/reviews/stacks.ts';
import { type Context, type Transaction, unrestricted } from '../../../core/context.ts';
import type { Reactions } from '../../../core/reactions.ts';
import type { FinalStep } from '../../../depot/outcomes.ts';
import { holdersBeneath, loadReview, saveReview } from '../reviews/index.ts';

const CONCERNS_CHILDREN: ReviewCause['kind'][] = ['moved', 'committed', 'versionAdded'];

async function place(
  tx: Transaction,
  current: Review,
  { stack, parent }: Pick<Review, 'stack' | 'parent'>,
): Promise<void> {
  if (isDeepStrictEqual([stack, parent], [current.stack, current.parent])) return;
  const left = current.stack && current.stack.id !== stack?.id ? current.stack.id : null;
  const placed = { ...current, stack, parent, checked: null };
  const projects = withHolds(placed.projects, await holdersBeneath(tx, placed), placed.author);
  await saveReview(tx, current, { ...placed, projects }, { kind: 'restacked', left });
}

export function recordReviewStacked(_ctx: Context, outcome: Outcomes['reviewStacked']): FinalStep {
  return async (tx) => place(tx, await loadReview(tx, outcome.review), outcome);
}

async function inform(tx: Transaction, id: number, status: ParentStatus): Promise<void> {
  // A committed parent never blocks its children again, whatever happens to it later.
  const filter = { 'parent.id': id, 'parent.status': { $ne: 'committed' } };
  for (const child of await tx.db.reviews.find(filter)) {
    await place(unrestricted(tx), child, { stack: child.stack, parent: { id, status } });
  }
}

/** A child stores its parent's status, so that what blocks it can be told from it alone. */
export const stackReactions: Reactions = {
  'review.removed': (tx, { id }) => inform(tx, id, 'abandoned'),
  async 'review.updated'(tx, { review, cause }): Promise<void> {
    if (CONCERNS_CHILDREN.includes(cause.kind)) await inform(tx, review.id, statusAsParent(review));
  },
};
