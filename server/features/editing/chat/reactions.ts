import type { EventData } from '../../../../models/contracts/events.ts';
import { chatTopicOf } from '../../../../models/rules/editing/chat.ts';
import { coversHolds } from '../../../../models/rules/people/privacy.ts';
import type { Transaction } from '../../../core/context.ts';
import { eraseCopies } from '../../../core/erasure.ts';
import type { Reactions } from '../../../core/reactions.ts';

/** An edit that is saved to a review hands its chat on, unless the review is less private. */
async function handOn(
  tx: Transaction,
  { edit, holds = [] }: EventData<'edit.updated'>,
): Promise<void> {
  const id = edit.ending && 'review' in edit.ending && edit.ending.review;
  const isOwn = edit.review === null || edit.hasOwnChat;
  const review = isOwn && id && (await tx.db.reviews.findOne({ id }));
  if (!review || !coversHolds(review.projects, holds)) return;
  await tx.db.chatMessages.updateAll(
    { topic: chatTopicOf(edit) },
    { $set: { topic: `reviews/${review.id}` } },
  );
  // These copies do not name the review, so erasing that would miss them.
  await eraseCopies(tx, [chatTopicOf(edit)]);
}

export const chatReactions: Reactions = {
  'edit.updated': handOn,
  async 'edit.removed'(tx, { edit }): Promise<void> {
    const topic = chatTopicOf({ id: edit, review: null });
    if ((await tx.db.chatMessages.delete({ topic })) > 0) await eraseCopies(tx, [topic]);
  },
};
