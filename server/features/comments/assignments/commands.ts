import type { Comment } from '../../../../models/contracts/comments/comments.ts';
import { isResolved } from '../../../../models/rules/comments/threads.ts';
import { reviewOfTopic } from '../../../../models/rules/topics.ts';
import { authorize } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { BadRequest, Conflict, invalidField } from '../../../core/errors.ts';
import { loadComment, saveComment, transactOnTopic } from '../comments/index.ts';
import { agentsOf } from './queries.ts';

/** Null takes the thread back. Assigning it to the same agent again wakes that again. */
export async function assignThread(
  ctx: Context,
  id: number,
  agent: string | null,
): Promise<Comment> {
  const { topic } = await loadComment(ctx, id);
  return transactOnTopic(ctx, topic, async (tx) => {
    const comment = await loadComment(tx, id);
    authorize(tx.actor, 'comment.update', comment);
    const { assignee, ...unassigned } = comment;
    if (agent === null) return assignee ? saveComment(tx, unassigned, 'assigned') : comment;

    const review = reviewOfTopic(topic);
    if (review === null || comment.context.comment) {
      throw new BadRequest("Only the first comment of a review's thread can be assigned.");
    }
    if (isResolved({ root: comment }))
      throw new Conflict('That thread is resolved. Reopen it first.');
    if (!(await agentsOf(tx, review)).includes(agent)) {
      throw invalidField('agent', 'Must be a service account that can see this review.');
    }
    return saveComment(tx, { ...comment, assignee: agent }, 'assigned');
  });
}
