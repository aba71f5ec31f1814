import { z } from 'zod';
import { NewAttachment } from '../../../models/contracts/comments/attachments.ts';
import {
  type Comment,
  CommentEdit,
  CommentQuery,
  NewComment,
  Topic,
  TopicParams,
} from '../../../models/contracts/comments/comments.ts';
import { blankable, Flag, IdParams, listOf } from '../../../models/contracts/primitives.ts';
import { Forbidden } from '../../core/errors.ts';
import {
  addComment,
  hashOfComment,
  listComments,
  loadComment,
  presentComment,
  storeUpload,
  updateComment,
} from '../../features/comments/index.ts';
import { listUsers } from '../../features/people/index.ts';
import { type Context, type Route, routeWith } from '../../http/route.ts';
import { delayedSentWith, NotifySwitches, notifying } from '../shared/notify-switches.ts';

/** A page size that fits all comments of a topic, since these pages have no paging. */
const WHOLE_TOPIC = 1_000_000;

/** A hidden form field holds the context as JSON. Anything else is left for its schema to judge. */
function fromJson(value: unknown): unknown {
  try {
    return typeof value === 'string' ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}

const VersionFilter = z.object({
  limitVersion: blankable(Flag),
  context: z.preprocess(fromJson, NewComment.shape.context).optional(),
});

const Closed = blankable(listOf(z.literal('closed')));
const User = blankable(z.string());

const EditForm = CommentEdit.extend({
  ...NotifySwitches.shape,
  renderComments: blankable(Flag),
  limitVersion: blankable(Flag),
  addFlags: Closed,
  removeFlags: Closed,
  addLike: User,
  removeLike: User,
  addReadBy: User,
  removeReadBy: User,
});

function ownMark(ctx: Context, add?: string, remove?: string): boolean | undefined {
  const user = add ?? remove;
  if (user === undefined) return undefined;
  if (user !== ctx.actor.id) throw new Forbidden('You can like and read only as yourself.');
  return add !== undefined;
}

function topicAround(ctx: Context, comment: Comment, limitVersion = false): Promise<Comment[]> {
  const writtenOn = limitVersion ? comment.context.version : undefined;
  return listComments(ctx, { topic: comment.topic, writtenOn, max: WHOLE_TOPIC });
}

function editRoute(name: string): Route {
  const contract = { summary: 'Change a comment', params: IdParams, body: EditForm };
  return routeWith(name, contract, async (ctx, { params, body }) => {
    const archives = body.addFlags ?? body.removeFlags;
    const writer = notifying(ctx, body);
    const { topic, body: before } = await loadComment(ctx, params.id);
    const isReworded = body.body !== undefined && body.body !== before;
    const delayedSent = isReworded ? await delayedSentWith(writer, topic) : 0;
    const updated = await updateComment(writer, params.id, {
      ...body,
      archived: archives?.length ? body.addFlags !== undefined : undefined,
      liked: ownMark(ctx, body.addLike, body.removeLike),
      read: ownMark(ctx, body.addReadBy, body.removeReadBy),
    });
    const comment = presentComment(updated);
    return {
      isValid: true,
      comment,
      taskTransitions: comment.taskTransitions,
      delayedSent,
      ...(body.renderComments && { comments: await topicAround(ctx, comment, body.limitVersion) }),
    };
  });
}

/** The comment calls of Swarm's own pages. Swarm answers some with HTML, and these with data. */
export const commentFormRoutes = [
  routeWith(
    'POST /comments/add',
    {
      summary: 'Add a comment',
      body: NewComment.extend({ ...VersionFilter.shape, ...NotifySwitches.shape, topic: Topic }),
    },
    async (ctx, { body }) => {
      const writer = notifying(ctx, body);
      const delayedSent = await delayedSentWith(writer, body.topic);
      const comment = presentComment(await addComment(writer, body.topic, body));
      const comments = await topicAround(ctx, comment, body.limitVersion);
      return { isValid: true, comment, comments, delayedSent };
    },
  ),

  editRoute('POST /comments/edit/:id'),
  editRoute('PATCH /comments/edit/:id'),
  editRoute('POST /comment/edit/:id'),
  editRoute('PATCH /comment/edit/:id'),

  routeWith(
    'GET /comments/:kind/:id',
    {
      summary: "List a topic's comments or tasks",
      params: TopicParams,
      query: CommentQuery.extend(VersionFilter.shape).extend({
        user: User,
        taskStates: CommentQuery.shape.taskState,
      }),
    },
    async (ctx, { params, query }) => {
      const comments = await listComments(ctx, {
        ...query,
        topic: `${params.kind}/${params.id}`,
        taskState: query.taskStates,
        writtenOn: query.limitVersion ? query.context?.version : undefined,
        max: query.max ?? WHOLE_TOPIC,
      });
      const users = await listUsers(ctx, { ids: [...new Set(comments.map(({ user }) => user))] });
      const names = new Map(users.map(({ id, fullName }) => [id, fullName]));
      return {
        comments: comments.map((comment) => ({
          ...comment,
          url: `/${comment.topic}${hashOfComment(comment)}`,
          userFullName: names.get(comment.user) ?? comment.user,
        })),
      };
    },
  ),

  routeWith(
    'POST /attachments/add',
    { summary: 'Upload a file', body: NewAttachment },
    async (ctx, { body }) => ({ isValid: true, attachment: await storeUpload(ctx, body) }),
  ),
];
