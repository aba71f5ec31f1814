import type { EventData } from '../../../../models/contracts/events.ts';
import type { Transaction } from '../../../core/context.ts';
import type { Reactions } from '../../../core/reactions.ts';
import { contextMoves, generalContext } from './anchor.ts';
import { storeComment } from './commands.ts';
import { loadCommentTarget } from './target.ts';

/** What is typed while moving a review to another state becomes a comment. */
async function commentOnMove(
  tx: Transaction,
  { review, cause }: EventData<'review.updated'>,
): Promise<void> {
  if (!('text' in cause) || cause.text === '') return;
  const target = await loadCommentTarget(tx, `reviews/${review.id}`);
  const context = generalContext(target);
  await storeComment(tx, target, {
    body: cause.text,
    attachments: cause.attachments,
    context,
    isNote: cause.kind === 'moderatorApproved' || review.state === 'approved',
    quiet: cause.kind === 'moved',
  });
}

async function followRetarget(
  { db }: Transaction,
  retarget: EventData<'review.retargeted'>,
): Promise<void> {
  const topic = `reviews/${retarget.review}` as const;
  for (const { filter, $set } of contextMoves(await db.comments.find({ topic }), retarget)) {
    await db.comments.updateAll(filter, { $set });
  }
  await db.comments.updateAll({ topic }, { $inc: { revision: 1 } });
}

export const commentReactions: Reactions = {
  'review.updated': commentOnMove,
  'review.retargeted': followRetarget,
};
