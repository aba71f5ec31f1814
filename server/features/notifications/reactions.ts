import type { Activity } from '../../../models/contracts/activity.ts';
import type { DomainEvent } from '../../../models/contracts/events.ts';
import { KIND_OF_ACTION } from '../../../models/rules/notifications.ts';
import type { Transaction } from '../../core/context.ts';
import { enqueue } from '../../queue/tasks.ts';
import { hasMailServer } from '../mail/index.ts';
import { addToBatch } from './batches.ts';

function isWorthTelling({ action, details }: Activity): boolean {
  const kind = KIND_OF_ACTION[action];
  // Of tests, only the turn to failing, and back, is news.
  return kind !== undefined && (kind !== 'review_tests' || details.turned === true);
}

/** Notifications follow from activity. Working out who gets them is left to a task. */
export async function noticeActivity(tx: Transaction, event: DomainEvent): Promise<void> {
  if (event.type !== 'activity.added' || tx.notify === 'silent') return;
  const { activity } = event.data;
  if (!isWorthTelling(activity)) return;

  const { id, type, action, user, details } = activity;
  const review = type === 'comment' && action !== 'liked a comment on' ? details.review : undefined;
  const mails = hasMailServer(tx.app);
  if (mails && review) await addToBatch(tx, { user, review }, id, tx.notify === 'delayed');
  await enqueue(tx, 'notify', { item: id, mails: mails && !review }, { actor: null });
}

export async function forgetReview(tx: Transaction, event: DomainEvent): Promise<void> {
  if (event.type !== 'review.removed') return;
  await tx.db.inbox.delete({ 'item.details.review': event.data.id });
  await tx.db.commentBatches.delete({ review: event.data.id });
}
