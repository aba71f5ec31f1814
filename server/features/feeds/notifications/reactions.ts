import type { Activity } from '../../../../models/contracts/feeds/activity.ts';
import { unindexed } from '../../../../models/db/unindexed.ts';
import { kindOf } from '../../../../models/rules/feeds/notifications.ts';
import { type Transaction, unrestricted } from '../../../core/context.ts';
import type { Erasure } from '../../../core/erasure.ts';
import type { Reactions } from '../../../core/reactions.ts';
import { hasMailServer } from '../../../mail/index.ts';
import { enqueue } from '../../../queue/tasks.ts';
import { addToBatch } from './batches.ts';
import { addToInboxes } from './inbox.ts';
import { recipientsOf } from './recipients.ts';

/** Notifying up to this many people of a comment costs less than a task would. */
const FEW_PEOPLE = 50;

function isWorthNotifying(item: Activity): boolean {
  const kind = kindOf(item);
  // A test result matters only when the review starts or stops failing.
  return kind !== undefined && (kind !== 'review_tests' || item.details.turned === true);
}

async function hasFewPeople({ actor, db }: Transaction, id: number): Promise<boolean> {
  const { participants = [] } = (await db.reviews.findOne({ id })) ?? {};
  return actor.directory.expand(participants.map((one) => one.id)).size <= FEW_PEOPLE;
}

/** Notifications follow from activity. Unless few are concerned, a task works out who gets them. */
async function planNotifications(tx: Transaction, activity: Activity): Promise<void> {
  if (tx.notify === 'silent' || !isWorthNotifying(activity)) return;

  const { id, type, action, user, details } = activity;
  const review = type === 'comment' && action !== 'liked a comment on' ? details.review : undefined;
  const mails = hasMailServer(tx.app);
  if (mails && review) await addToBatch(tx, { user, review }, id, tx.notify === 'delayed');
  if (review && (await hasFewPeople(tx, review))) {
    await addToInboxes(tx, activity, await recipientsOf(unrestricted(tx), activity));
    return;
  }
  await enqueue(tx, 'notify', { item: id, mails: mails && !review }, { actor: null });
}

export const notificationProjection: Reactions = {
  'activity.added': (tx, { activity }) => planNotifications(tx, activity),
};

export async function eraseNotifications(
  { db }: Transaction,
  { review, changes }: Erasure,
): Promise<void> {
  await db.inbox.delete({ 'item.details.review': review });
  await db.inbox.delete(unindexed({ 'item.change': { $in: changes } }));
  await db.commentBatches.delete({ review });
}
