import type { Filter } from 'mongodb';
import type { Comment, Topic } from '../../../../models/contracts/comments/comments.ts';
import { withMember } from '../../../../models/rules/comments/comments.ts';
import { authorize, signedIn } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { transactOnTopic } from './store.ts';
import { loadCommentTarget } from './target.ts';

/** Marks all of a topic's unarchived comments, in one write and one event however many they are. */
export async function markAllRead(ctx: Context, asked: Topic, read: boolean): Promise<void> {
  const { topic, depot } = await loadCommentTarget(ctx, asked);
  authorize(ctx.actor, 'comment.update', { depot });
  const user = signedIn(ctx.actor);
  const unmarked = {
    topic,
    flags: { $ne: 'closed' },
    readBy: read ? { $ne: user } : user,
  } as Filter<Comment>;

  await transactOnTopic(ctx, topic, async (tx) => {
    const marks = (await tx.db.comments.find(unmarked)).map(({ id, revision, readBy }) => ({
      id,
      revision: revision + 1,
      readBy: withMember(readBy, user, read),
    }));
    if (marks.length === 0) return;
    const change = read ? { $push: { readBy: user } } : { $pull: { readBy: user } };
    await tx.db.comments.updateAll(unmarked, { ...change, $inc: { revision: 1 } });
    await tx.record({ type: 'comments.marked', data: { topic, depot, marks } });
  });
}
