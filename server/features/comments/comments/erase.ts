import type { Comment } from '../../../../models/contracts/comments/comments.ts';
import { withContent } from '../../../../models/rules/comments/comments.ts';
import { authorize } from '../../../access/policy.ts';
import { now } from '../../../core/clock.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { discardAttachments, sweepAttachments } from '../attachments/index.ts';
import { loadComment } from './queries.ts';
import { saveComment, transactOnTopic } from './store.ts';

type Erasure = NonNullable<Comment['erased']>;

/** It may have begun as a draft. These copies serve only sockets and retries, so all can go. */
async function scrubDraftCopies(tx: Transaction, { id, topic, user }: Comment): Promise<void> {
  await tx.db.events.updateAll(
    { 'data.draft.topic': topic, 'data.draft.user': user },
    { $set: { 'data.draft.body': '', 'data.draft.attachmentDetails': [] } },
  );
  await tx.db.requests.updateAll(
    {
      $or: [{ 'result.draft.topic': topic, 'result.draft.user': user }, { 'result.published': id }],
    },
    { $set: { result: null, fingerprint: '' } },
  );
}

/** Blanks the copies of every wording that a comment has had. Activity reacts to the event. */
async function scrubCopies(tx: Transaction, blank: Comment): Promise<void> {
  const { id, topic, context } = blank;
  await tx.db.events.updateAll(
    { 'data.comment.id': id },
    { $set: { 'data.comment.body': '', 'data.comment.attachmentDetails': [] } },
  );
  if (context.review !== undefined) {
    // It may have been typed with a move. Nothing reads that text once the move is stored.
    await tx.db.events.updateAll(
      {
        'data.review.id': context.review,
        'data.cause.kind': 'moved',
        'data.cause.text': { $exists: true },
      },
      { $set: { 'data.cause.text': '' } },
    );
  }
  // The fingerprint is a hash of the text, from which a short secret could be guessed.
  await tx.db.requests.updateAll(
    { 'result.topic': topic, 'result.id': id },
    { $set: { result: blank, fingerprint: '' } },
  );
  await scrubDraftCopies(tx, blank);
  await discardAttachments(tx, id);
}

async function erase(tx: Transaction, comment: Comment, erased: Erasure): Promise<Comment> {
  const emptied = withContent(comment, { body: '', attachmentDetails: [] });
  const blank = { ...emptied, erased, updated: now() };
  await scrubCopies(tx, blank);
  if (erased === 'redacted') return saveComment(tx, blank, erased);

  // An empty comment stays where replies hang from it.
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
export async function eraseComment(ctx: Context, id: number, erasure: Erasure): Promise<Comment> {
  const comment = await loadComment(ctx, id);
  authorize(ctx.actor, erasure === 'deleted' ? 'comment.delete' : 'comment.redact', comment);
  const blank = await transactOnTopic(ctx, comment.topic, async (tx) =>
    erase(tx, await loadComment(tx, id), erasure),
  );
  await sweepAttachments(ctx);
  return blank;
}
