import type { Comment, Topic } from '../../../../models/contracts/comments/comments.ts';
import type { CommentCause } from '../../../../models/contracts/events.ts';
import { parseTopic } from '../../../../models/rules/rooms.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { transact } from '../../../core/transact.ts';
import { transactOnReview } from '../../reviews/index.ts';

/** Runs a command on a topic's comments, under that topic's mutex. */
export function transactOnTopic<Result>(
  ctx: Context,
  topic: Topic,
  body: (tx: Transaction) => Promise<Result>,
): Promise<Result> {
  const { kind, id } = parseTopic(topic);
  if (kind === 'review') return transactOnReview(ctx, id, body);
  return ctx.app.mutex.run(topic, () => transact(ctx, body));
}

/** Stores a changed comment together with the event that says why. */
export async function saveComment(
  tx: Transaction,
  changed: Comment,
  cause: CommentCause,
): Promise<Comment> {
  const comment = { ...changed, revision: changed.revision + 1 };
  await tx.db.comments.replace({ id: comment.id }, comment);
  await tx.record({ type: 'comment.updated', data: { comment, cause } });
  return comment;
}
