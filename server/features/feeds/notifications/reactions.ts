import type { DomainEvent } from '../../../../models/contracts/events.ts';
import type { Activity } from '../../../../models/contracts/feeds/activity.ts';
import { kindOf } from '../../../../models/rules/feeds/notifications.ts';
import { type Transaction, unrestricted } from '../../../core/context.ts';
import { hasMailServer } from '../../../mail/index.ts';
import { enqueue } from '../../../queue/tasks.ts';
import { addToBatch } from './batches.ts';
import { addToInboxes } from './inbox.ts';
import { recipientsOf } from './recipients.ts';

/** Telling so many of a comment costs less than a task would. */
const FEW_PEOPLE = 50;

function isWorthTelling(item: Activity): boolean {
  const kind = kindOf(item);
  // Of tests, only the turn to failing, and back, is news.
  return kind !== undefined && (kind !== 'review_tests' || item.details.turned === true);
}

async function hasFewPeople({ actor, db }: Transaction, id: number): Promise<boolean> {
  const { participants = [] } = (await db.reviews.findOne({ id })) ?? {};
  return actor.directory.expand(participants.map((one) => one.id)).size <= FEW_PEOPLE;
}

/** Notifications follow from activity. Unless few are concerned, a task works out who gets them. */
export async function noticeActivity(tx: Transaction, event: DomainEvent): Promise<void> {
  if (event.type !== 'activity.added' || tx.notify === 'silent') return;
  const { activity } = event.data;
  if (!isWorthTelling(activity)) return;

  const { id, type, action, user, details } = activity;
  const review = type === 'comment' && action !== 'liked a comment on' ? details.review : undefined;
  const mails = hasMailServer(tx.app);
  if (mails && review) await addToBatch(tx, { user, review }, id, tx.notify === 'delayed');
  if (review && (await hasFewPeople(tx, review))) {
    await addToInboxes(tx, activity, (await recipientsOf(unrestricted(tx), activity)).inbox);
    return;
  }
  await enqueue(tx, 'notify', { item: id, mails: mails && !review }, { actor: null });
}

export async function forgetReview(tx: Transaction, event: DomainEvent): Promise<void> {
  if (event.type !== 'review.removed') return;
  await tx.db.inbox.delete({ 'item.details.review': event.data.id });
  await tx.db.commentBatches.delete({ review: event.data.id });
}
