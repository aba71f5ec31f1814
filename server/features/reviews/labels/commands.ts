import type { LabelEdit } from '../../../../models/contracts/reviews/labels.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import {
  MAX_LABELS,
  mergeLabels,
  TOO_MANY_LABELS,
} from '../../../../models/rules/reviews/labels.ts';
import { authorize } from '../../../access/policy.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { invalidField } from '../../../core/errors.ts';
import { checkNotEnded, transactOnReview, updateReview } from '../reviews/index.ts';

function checkLabelCount(labels: readonly string[]): void {
  if (labels.length > MAX_LABELS) {
    throw invalidField('labels', TOO_MANY_LABELS);
  }
}

export function saveLabels(tx: Transaction, review: Review, labels: string[]): Promise<Review> {
  const before = { ...review, labels: review.labels ?? [] };
  return updateReview(tx, before, { ...review, labels }, { kind: 'labelled' });
}

export function setLabels(ctx: Context, id: number, edit: LabelEdit): Promise<Review> {
  checkLabelCount(edit.labels);
  checkLabelCount(edit.previous ?? []);
  return transactOnReview(ctx, id, (tx, review) => {
    authorize(tx.actor, 'review.update', review);
    checkNotEnded(tx, review);
    const current = review.labels ?? [];
    const labels = mergeLabels(current, edit.previous ?? current, edit.labels);
    checkLabelCount(labels);
    return saveLabels(tx, review, labels);
  });
}
