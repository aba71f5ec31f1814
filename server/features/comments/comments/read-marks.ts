import type { Filter } from 'mongodb';
import type { Comment, Topic } from '../../../../models/contracts/comments/comments.ts';
import { withMember } from '../../../../models/rules/comments/comments.ts';
import { authorize, signedIn } from '../../../access/policy.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { transactOnTopic } from './store.ts';
import { loadCommentTarget } from './target.ts';

/** Marks a topic's unarchived comments, or `only` some, in one write and one event. */
export async function markRead(
  tx: Transaction,
  { topic, depot }: Pick<Comment, 'topic' | 'depot'>,
  read: boolean,
  only?: number[],
): Promise<void> {
  const user = signedIn(tx.actor);
  const unmarked = {
    topic,
    ...(only && { id: { $in: only } }),
    flags: { $ne: 'closed' },
    readBy: read ? { $ne: user } : user,
  } as Filter<Comment>;

  const marks = (await tx.db.comments.find(unmarked)).map(({ id, revision, readBy }) => ({
    id,
    revision: revision + 1,
    readBy: withMember(readBy, user, read),
  }));
  if (marks.length === 0) return;
  const change = read ? { $push: { readBy: user } } : { $pull: { readBy: user } };
  await tx.db.comments.updateAll(unmarked, { ...change, $inc: { revision: 1 } });
  await tx.record({ type: 'comments.marked', data: { topic, depot, marks } });
}

export async function markAllRead(ctx: Context, asked: Topic, read: boolean): Promise<void> {
  const target = await loadCommentTarget(ctx, asked);
  authorize(ctx.actor, 'comment.update', { depot: target.depot });
  await transactOnTopic(ctx, target.topic, (tx) => markRead(tx, target, read));
}
