import { z } from 'zod';
import { CommentEdit, CommentQuery, NewComment, Topic } from '../../models/contracts/comments.ts';
import { blankable, Id, IdParams, listOf } from '../../models/contracts/primitives.ts';
import type { ReviewView } from '../../models/contracts/reviews.ts';
import {
  addComment,
  listComments,
  markAllRead,
  parseTopic,
  presentComment,
  updateComment,
} from '../features/comments/index.ts';
import { flushComments } from '../features/notifications/index.ts';
import { loadReview, presentReview } from '../features/reviews/index.ts';
import { type Route, routeWith } from '../http/route.ts';
import { cacheRoutes } from './administration.ts';
import { NotifySwitches, notifying } from './notify-switches.ts';

const Fields = z.object({ fields: blankable(listOf(z.string())) });

/** Keeps only the keys that `fields` names, if it names any. */
function picked(entity: object, { fields }: z.infer<typeof Fields>): object {
  if (!fields) return entity;
  const names = fields.flatMap((field) => field.split(',')).map((name) => name.trim());
  return Object.fromEntries(Object.entries(entity).filter(([key]) => names.includes(key)));
}

function inV9Shape(review: ReviewView): object {
  const { participantsData, hasReviewer, transitions, ...shared } = review;
  return { ...shared, participants: participantsData, reviewerGroups: [] };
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

export const v9Routes = [
  ...cacheRoutes,

  routeWith(
    'GET /reviews/:id',
    { summary: 'Get a review', params: IdParams, query: Fields },
    async (ctx, { params, query }) => {
      const review = presentReview(ctx, await loadReview(ctx, params.id));
      return { review: picked(inV9Shape(review), query) };
    },
  ),

  routeWith(
    'GET /comments',
    {
      summary: 'List comments',
      query: CommentQuery.extend(Fields.shape).extend({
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
        comments: comments.map((comment) => picked(comment, query)),
        lastSeen: comments.at(-1)?.id ?? null,
      };
    },
  ),

  routeWith(
    'POST /comments',
    {
      summary: 'Add a comment',
      body: NewComment.extend(NotifySwitches.shape).extend({ topic: Topic }),
    },
    async (ctx, { body }) => ({
      comment: presentComment(await addComment(notifying(ctx, body), body.topic, body)),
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
      return {
        comment: presentComment(await updateComment(notifying(ctx, body), params.id, patch)),
      };
    },
  ),

  routeWith(
    'POST /comments/notify',
    { summary: 'Mail your waiting comments now', body: z.object({ topic: Topic }) },
    async (ctx, { body }) => {
      const { kind, id } = parseTopic(body.topic);
      const count = kind === 'review' ? await flushComments(ctx, Number(id)) : 0;
      const message =
        count > 0
          ? `Sending a notification for ${count} comment(s)`
          : 'No comment notifications to send';
      return { isValid: true, message, code: 200 };
    },
  ),

  markAllRoute('read'),
  markAllRoute('unread'),
];
