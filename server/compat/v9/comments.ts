import type { Request } from 'express';
import { z } from 'zod';
import {
  CommentEdit,
  CommentQuery,
  NewComment,
  Topic,
} from '../../../models/contracts/comments/comments.ts';
import { blankable, Flag, Id, IdParams } from '../../../models/contracts/primitives.ts';
import {
  addComment,
  listComments,
  loadCommentTarget,
  markAllRead,
  parseTopic,
  presentComment,
  updateComment,
} from '../../features/comments/index.ts';
import { flushComments, waitingComments } from '../../features/feeds/index.ts';
import { type Context, type Route, routeWith } from '../../http/route.ts';
import { NotifySwitches, notifying } from '../shared/notify-switches.ts';
import { swarmComment } from '../shared/shapes.ts';

const NOTIFY = 'Mail your waiting comments now';
const Notify = z.object({ topic: Topic, preview: blankable(Flag) });

async function notify(ctx: Context, { topic, preview }: z.infer<typeof Notify>): Promise<object> {
  const { kind, id } = parseTopic(topic);
  await loadCommentTarget(ctx, topic);
  let count = 0;
  if (kind === 'review') {
    count = preview ? (await waitingComments(ctx, id)).count : await flushComments(ctx, id);
  }
  const message = `${preview ? 'Would send' : 'Sending'} a notification for ${count} comment(s)`;
  return {
    isValid: true,
    message: count > 0 ? message : 'No comment notifications to send',
    code: 200,
  };
}

/** One client asks for the mail with a topic in the query, and nothing else. */
function onlyNamesTopic({ query, headers }: Request): boolean {
  const hasBody = Number(headers['content-length']) > 0 || 'transfer-encoding' in headers;
  return query.topic !== undefined && !hasBody;
}

function markAllRoute(mark: 'read' | 'unread'): Route {
  return routeWith(
    `POST /comments/${mark}`,
    { summary: `Mark a topic's comments ${mark}`, body: z.object({ topic: Topic }) },
    async (ctx, { body }) => {
      await markAllRead(ctx, body.topic, mark === 'read');
      const readBy = mark === 'read' ? [ctx.actor.id] : [];
      return { isValid: true, messages: `All comments are marked ${mark}.`, comment: { readBy } };
    },
  );
}

export const commentRoutes = [
  routeWith(
    'GET /comments',
    {
      summary: 'List comments',
      query: CommentQuery.extend({
        topic: blankable(Topic),
        context: blankable(z.object({ version: blankable(Id) })),
        taskStates: CommentQuery.shape.taskState,
      }),
    },
    async (ctx, { query }) => {
      const comments = await listComments(ctx, {
        ...query,
        writtenOn: query.context?.version,
        taskState: query.taskStates ?? query.taskState,
      });
      return {
        comments: comments.map(swarmComment),
        lastSeen: comments.at(-1)?.id ?? null,
      };
    },
  ),

  {
    ...routeWith('POST /comments', { summary: NOTIFY, query: Notify }, (ctx, { query }) =>
      notify(ctx, query),
    ),
    takes: onlyNamesTopic,
  },

  routeWith(
    'POST /comments',
    {
      summary: 'Add a comment',
      body: NewComment.extend(NotifySwitches.shape).extend({ topic: Topic }),
    },
    async (ctx, { body }) => ({
      comment: swarmComment(
        presentComment(await addComment(notifying(ctx, body), body.topic, body)),
      ),
    }),
  ),

  routeWith(
    'PATCH /comments/:id',
    {
      summary: 'Change a comment',
      params: IdParams,
      body: CommentEdit.extend(NotifySwitches.shape).extend({ flags: NewComment.shape.flags }),
    },
    async (ctx, { params, body }) => {
      const patch = { ...body, archived: body.flags?.includes('closed') };
      const updated = await updateComment(notifying(ctx, body), params.id, patch);
      return { comment: swarmComment(presentComment(updated)) };
    },
  ),

  routeWith('POST /comments/notify', { summary: NOTIFY, body: Notify }, (ctx, { body }) =>
    notify(ctx, body),
  ),

  markAllRoute('read'),
  markAllRoute('unread'),
];
