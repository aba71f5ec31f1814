// Keeps each review's place in its stack, and what it knows of its parent.
import { isDeepStrictEqual } from 'node:util';
import type { DomainEvent } from '../../../../models/contracts/events.ts';
import type { ParentStatus } from '../../../../models/contracts/reviews/readiness.ts';
import type { ReviewCause } from '../../../../models/contracts/reviews/review-causes.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import type { Outcomes } from '../../../../models/db/records.ts';
import { withHolds } from '../../../../models/rules/people/privacy.ts';
import { statusAsParent } from '../../../../models/rules/reviews/stacks.ts';
import { type Context, type Transaction, unrestricted } from '../../../core/context.ts';
import type { FinalStep } from '../../repositories/index.ts';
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
  // Once a parent is committed, nothing that becomes of it holds its children back.
  const filter = { 'parent.id': id, 'parent.status': { $ne: 'committed' } };
  for (const child of await tx.db.reviews.find(filter)) {
    await place(unrestricted(tx), child, { stack: child.stack, parent: { id, status } });
  }
}

/** A child holds its parent's status, so that what blocks it can be told from it alone. */
export async function informChildren(tx: Transaction, { type, data }: DomainEvent): Promise<void> {
  if (type === 'review.removed') await inform(tx, data.id, 'abandoned');
  if (type === 'review.updated' && CONCERNS_CHILDREN.includes(data.cause.kind)) {
    await inform(tx, data.review.id, statusAsParent(data.review));
  }
}
