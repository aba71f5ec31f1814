import type {
  Comment,
  CommentContext,
  NewComment,
  Topic,
} from '../../../../models/contracts/comments/comments.ts';
import { authorize, signedIn } from '../../../access/policy.ts';
import { now } from '../../../core/clock.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { nextId } from '../../../core/ids.ts';
import { loadReview, withReviewMutex } from '../../reviews/index.ts';
import { attachTo } from '../attachments/index.ts';
import { resolveContext } from './anchor.ts';
import { checkContent } from './content.ts';
import { loadComment } from './queries.ts';
import { reopenForReply } from './reopen.ts';
import { transactOnTopic } from './store.ts';
import { type CommentTarget, loadCommentTarget } from './target.ts';

type Posted = NewComment & { isNote?: boolean };

export function blankComment(
  id: number,
  written: Pick<Comment, 'topic' | 'depot' | 'user' | 'body' | 'context' | 'time'>,
): Comment {
  return {
    id,
    ...written,
    taskState: 'comment',
    flags: [],
    likes: [],
    readBy: [],
    attachments: [],
    attachmentDetails: [],
    updated: written.time,
    edited: null,
    edits: 0,
    erased: null,
    revision: 1,
  };
}

export async function storeComment(
  tx: Transaction,
  { topic, depot }: CommentTarget,
  input: Omit<Posted, 'context'> & { context: CommentContext; quiet: boolean },
): Promise<Comment> {
  const time = now();
  const id = await nextId(tx, 'comment');
  if (input.reopen && input.context.comment) await reopenForReply(tx, input.context.comment);
  // Any other reply joins its parent in the archive, so that a thread is in one place.
  const parent = input.context.comment ? await loadComment(tx, input.context.comment) : null;
  const attachmentDetails = await attachTo(tx, { id, attachments: [] }, input.attachments ?? []);
  const { body, context, taskState = 'comment' } = input;
  const comment: Comment = {
    ...blankComment(id, { topic, depot, user: signedIn(tx.actor), body, context, time }),
    taskState,
    flags: [...new Set([...(input.flags ?? []), ...(parent?.flags ?? [])])],
    attachments: attachmentDetails.map((attachment) => attachment.id),
    attachmentDetails,
    ...(input.isNote && { isNote: true }),
  };
  await tx.db.comments.insert(comment);
  await tx.record({ type: 'comment.added', data: { comment, quiet: input.quiet } });
  return comment;
}

export async function addComment(ctx: Context, topic: Topic, input: Posted): Promise<Comment> {
  checkContent(ctx, input.body, input.attachments);
  const target = await loadCommentTarget(ctx, topic);
  authorize(ctx.actor, 'comment.add', target);
  // Versions are frozen, so what is read here, outside the transaction, stays true.
  const context = await resolveContext(ctx, target, input.context);

  const store = (tx: Transaction): Promise<Comment> =>
    storeComment(tx, target, { ...input, context, quiet: false });

  const { review } = target;
  if (review === null) return transactOnTopic(ctx, target.topic, store);
  // Whatever hides a review takes over the projections that wait for it. Other topics lack that.
  const late = { ...ctx, projectsLater: true };
  return withReviewMutex(ctx, review, () =>
    ctx.app.commentCommits.transact(late, review, async (tx) => {
      // It may have been hidden or erased meanwhile.
      await loadReview(tx, review);
      return store(tx);
    }),
  );
}
