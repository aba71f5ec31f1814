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
import { checkTextSize } from '../../../core/parse.ts';
import { attachTo } from '../attachments/index.ts';
import { resolveContext } from './anchor.ts';
import { loadComment } from './queries.ts';
import { transactOnTopic } from './store.ts';
import { type CommentTarget, loadCommentTarget } from './target.ts';

export async function storeComment(
  tx: Transaction,
  { topic, depot }: CommentTarget,
  draft: Omit<NewComment, 'context'> & { context: CommentContext; quiet: boolean },
): Promise<Comment> {
  const time = now();
  const id = await nextId(tx, 'comment');
  // A reply joins its parent in the archive, so that a thread is in one place.
  const parent = draft.context.comment ? await loadComment(tx, draft.context.comment) : null;
  const attachmentDetails = await attachTo(tx, { id, attachments: [] }, draft.attachments ?? []);
  const comment: Comment = {
    id,
    topic,
    depot,
    user: signedIn(tx.actor),
    body: draft.body,
    context: draft.context,
    taskState: draft.taskState ?? 'comment',
    flags: [...new Set([...(draft.flags ?? []), ...(parent?.flags ?? [])])],
    likes: [],
    readBy: [],
    attachments: attachmentDetails.map((attachment) => attachment.id),
    attachmentDetails,
    time,
    updated: time,
    edited: null,
    edits: 0,
    erased: null,
    revision: 1,
  };
  await tx.db.comments.insert(comment);
  await tx.record({ type: 'comment.added', data: { comment, quiet: draft.quiet } });
  return comment;
}

export async function addComment(ctx: Context, topic: Topic, input: NewComment): Promise<Comment> {
  checkTextSize('body', input.body, ctx.app.settings.limits.text_bytes);
  const subject = await loadCommentTarget(ctx, topic);
  authorize(ctx.actor, 'comment.add', subject);
  // Versions are frozen, so what is read here, outside the transaction, stays true.
  const context = await resolveContext(ctx, subject, input.context);

  return transactOnTopic(ctx, subject.topic, (tx) =>
    storeComment(tx, subject, { ...input, context, quiet: false }),
  );
}
