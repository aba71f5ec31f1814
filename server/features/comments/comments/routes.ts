import type {
  Comment,
  CommentView,
  NotifyMode,
  Topic,
} from '../../../../models/contracts/comments/comments.ts';
import { presentComment } from '../../../../models/rules/comments/comments.ts';
import type { Context } from '../../../core/context.ts';
import { route } from '../../../http/route.ts';
import { loadLines, previewContext } from './anchor.ts';
import { addComment } from './commands.ts';
import { eraseComment } from './erase.ts';
import { commentsOn, loadComment, pageOfComments, repliesUnder } from './queries.ts';
import { markAllRead } from './read-marks.ts';
import { reopenThread } from './reopen.ts';
import { updateComment } from './update.ts';

interface Reply {
  comments: CommentView[];
}

async function one(comment: Promise<Comment>): Promise<Reply> {
  return { comments: [presentComment(await comment)] };
}

function notifying(ctx: Context, { notify = 'delayed' }: { notify?: NotifyMode }): Context {
  return { ...ctx, notify };
}

async function withReplies(ctx: Context, changed: Promise<Comment>): Promise<Reply> {
  const comment = await changed;
  return { comments: [comment, ...(await repliesUnder(ctx, comment))].map(presentComment) };
}

async function markAll(ctx: Context, topic: Topic, read: boolean): Promise<Reply> {
  await markAllRead(ctx, topic, read);
  return { comments: await commentsOn(ctx, topic) };
}

export const commentRoutes = [
  route('GET /comments/:id', (ctx, { params }) => one(loadComment(ctx, params.id))),
  route('POST /comments/:id', async (ctx, { params, query, body }) => {
    const { id, topic } = await loadComment(ctx, params.id);
    return one(
      addComment(notifying(ctx, query), topic, {
        ...body,
        context: { ...body.context, comment: id },
      }),
    );
  }),
  route('DELETE /comments/:id', (ctx, { params }) => one(eraseComment(ctx, params.id, 'deleted'))),
  route('POST /comments/:id/redact', (ctx, { params }) =>
    one(eraseComment(ctx, params.id, 'redacted')),
  ),
  route('POST /comments/:id/edit', (ctx, { params, query, body }) =>
    one(updateComment(notifying(ctx, query), params.id, body)),
  ),
  route('POST /comments/:id/like', (ctx, { params }) =>
    one(updateComment(ctx, params.id, { liked: true })),
  ),
  route('POST /comments/:id/unlike', (ctx, { params }) =>
    one(updateComment(ctx, params.id, { liked: false })),
  ),
  route('POST /comments/:id/read', (ctx, { params }) =>
    one(updateComment(ctx, params.id, { read: true })),
  ),
  route('POST /comments/:id/unread', (ctx, { params }) =>
    one(updateComment(ctx, params.id, { read: false })),
  ),
  route('POST /comments/:id/archive', (ctx, { params }) =>
    withReplies(ctx, updateComment(ctx, params.id, { archived: true })),
  ),
  route('POST /comments/:id/unarchive', (ctx, { params }) =>
    withReplies(ctx, updateComment(ctx, params.id, { archived: false })),
  ),
  route('POST /comments/:id/reopen', (ctx, { params }) =>
    withReplies(ctx, reopenThread(ctx, params.id)),
  ),

  route('GET /comments/:kind/:id', (ctx, { params, query }) =>
    pageOfComments(ctx, `${params.kind}/${params.id}`, query),
  ),
  route('GET /comments/:kind/:id/lines', async (ctx, { params, query }) => ({
    lines: await loadLines(ctx, `${params.kind}/${params.id}`, query),
  })),
  route('GET /comments/:kind/:id/context', (ctx, { params, query }) =>
    previewContext(ctx, `${params.kind}/${params.id}`, query),
  ),
  route('POST /comments/:kind/:id', (ctx, { params, query, body }) =>
    one(addComment(notifying(ctx, query), `${params.kind}/${params.id}`, body)),
  ),
  route('POST /comments/:kind/:id/read', (ctx, { params }) =>
    markAll(ctx, `${params.kind}/${params.id}`, true),
  ),
  route('POST /comments/:kind/:id/unread', (ctx, { params }) =>
    markAll(ctx, `${params.kind}/${params.id}`, false),
  ),

  route('GET /reviews/:id/comments', (ctx, { params, query }) =>
    pageOfComments(ctx, `reviews/${params.id}`, query),
  ),
  route('POST /reviews/:id/comments', (ctx, { params, query, body }) =>
    one(addComment(notifying(ctx, query), `reviews/${params.id}`, body)),
  ),
  route('POST /reviews/:id/comments/read', (ctx, { params }) =>
    markAll(ctx, `reviews/${params.id}`, true),
  ),
  route('POST /reviews/:id/comments/unread', (ctx, { params }) =>
    markAll(ctx, `reviews/${params.id}`, false),
  ),
  route('POST /reviews/:id/comments/:comment', (ctx, { params: { id, comment }, query, body }) =>
    one(
      addComment(notifying(ctx, query), `reviews/${id}`, {
        ...body,
        context: { ...body.context, comment },
      }),
    ),
  ),
];
