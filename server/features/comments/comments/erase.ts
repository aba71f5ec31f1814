import type { Comment } from '../../../../models/contracts/comments/comments.ts';
import { withContent } from '../../../../models/rules/comments/comments.ts';
import { commentTopic, typingTopic } from '../../../../models/rules/topics.ts';
import { authorize } from '../../../access/policy.ts';
import { now } from '../../../core/clock.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { type Erasure, eraseCopies } from '../../../core/erasure.ts';
import { discardAttachments, sweepAttachments } from '../attachments/index.ts';
import { loadComment } from './queries.ts';
import { saveComment, transactOnTopic } from './store.ts';

type ErasureKind = NonNullable<Comment['erased']>;

async function erase(tx: Transaction, comment: Comment, erased: ErasureKind): Promise<Comment> {
  const emptied = withContent(comment, { body: '', attachmentDetails: [] });
  const blank = { ...emptied, erased, updated: now() };
  await eraseCopies(tx, [commentTopic(comment.id), typingTopic(comment.topic, comment.user)]);
  await discardAttachments(tx, comment.id);
  if (erased === 'redacted') return saveComment(tx, blank, erased);

  // A comment that has replies stays, with its text removed.
  const isAnswered = await tx.db.comments.findOne({
    topic: comment.topic,
    'context.comment': comment.id,
  });
  if (isAnswered) return saveComment(tx, { ...blank, taskState: 'comment' }, erased);
  await tx.db.comments.delete({ id: comment.id });
  await tx.record({ type: 'comment.removed', data: { comment: blank } });
  return blank;
}

/** An author deletes their comment, and an administrator redacts anyone's. */
export async function eraseComment(
  ctx: Context,
  id: number,
  erasure: ErasureKind,
): Promise<Comment> {
  const comment = await loadComment(ctx, id);
  authorize(ctx.actor, erasure === 'deleted' ? 'comment.delete' : 'comment.redact', comment);
  const blank = await transactOnTopic(ctx, comment.topic, async (tx) =>
    erase(tx, await loadComment(tx, id), erasure),
  );
  await sweepAttachments(ctx);
  return blank;
}

export async function eraseComments(tx: Transaction, { topics }: Erasure): Promise<void> {
  const topic = { $in: topics };
  const withFiles = { topic, 'attachments.0': { $exists: true } };
  for (const comment of await tx.db.comments.distinct('id', withFiles)) {
    await discardAttachments(tx, comment);
  }
  await tx.db.comments.delete({ topic });
}
