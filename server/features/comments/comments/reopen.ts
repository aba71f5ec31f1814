import type { Comment } from '../../../../models/contracts/comments/comments.ts';
import { isArchived } from '../../../../models/rules/comments/comments.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { loadComment, repliesUnder } from './queries.ts';
import { markRead } from './read-marks.ts';
import { saveComment, transactOnTopic } from './store.ts';
import { applyPatch } from './update.ts';

/** Reopens the thread that a comment is in, and returns its first comment. */
async function reopen(tx: Transaction, id: number): Promise<Comment> {
  const { isNote, ...comment } = await loadComment(tx, id);
  const { context, taskState } = comment;
  if (!context.comment) {
    if (isNote) await saveComment(tx, comment, 'answered');
    return applyPatch(tx, id, {
      archived: false,
      taskState: taskState === 'verified' ? 'open' : undefined,
    });
  }
  const root = await reopen(tx, context.comment);
  // The API can archive one branch of a thread by itself.
  if (isArchived(await loadComment(tx, id))) await applyPatch(tx, id, { archived: false });
  return root;
}

export async function reopenThread(ctx: Context, id: number): Promise<Comment> {
  const { topic } = await loadComment(ctx, id);
  return transactOnTopic(ctx, topic, (tx) => reopen(tx, id));
}

/** What a reply in the app does to the thread of the comment that it answers. */
export async function reopenForReply(tx: Transaction, answered: number): Promise<void> {
  const root = await reopen(tx, answered);
  const others = [root, ...(await repliesUnder(tx, root))].filter(
    ({ user }) => user !== tx.actor.id,
  );
  await markRead(
    tx,
    root,
    true,
    others.map(({ id }) => id),
  );
}
