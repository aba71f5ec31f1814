import type { Filter } from 'mongodb';
import type {
  Comment,
  CommentPage,
  CommentQuery,
  CommentView,
  Topic,
} from '../../../../models/contracts/comments/comments.ts';
import { presentComment, TASK_STATES } from '../../../../models/rules/comments/comments.ts';
import { authorize } from '../../../access/policy.ts';
import { visibleComments } from '../../../access/visibility.ts';
import type { Context } from '../../../core/context.ts';
import { NotFound } from '../../../core/errors.ts';
import { placeComments } from './positions.ts';
import { loadCommentTarget } from './target.ts';

const DEFAULT_PAGE = 100;

export interface CommentFilter extends CommentQuery {
  topic?: Topic;
  /** Only those written on this version. */
  writtenOn?: number;
  user?: string;
}

export async function loadComment(ctx: Context, id: number): Promise<Comment> {
  authorize(ctx.actor, 'site.view');
  const [comment] = await visibleComments(ctx, await ctx.db.comments.find({ id }));
  if (!comment) throw new NotFound(`There is no comment ${id}.`);
  return comment;
}

/** The replies to a comment, at any depth. */
export async function repliesUnder(ctx: Context, { id, topic }: Comment): Promise<Comment[]> {
  const levels: Comment[][] = [];
  let parents = [id];
  while (parents.length > 0) {
    const level = await ctx.db.comments.find({ topic, 'context.comment': { $in: parents } });
    levels.push(level);
    parents = level.map((reply) => reply.id);
  }
  return levels.flat();
}

/** All of a topic's comments, oldest first. */
export async function commentsOn(ctx: Context, topic: Topic): Promise<CommentView[]> {
  const target = await loadCommentTarget(ctx, topic);
  const comments = await ctx.db.comments.find({ topic: target.topic }, { sort: { id: 1 } });
  return comments.map(presentComment);
}

async function matching(ctx: Context, filter: CommentFilter): Promise<Filter<Comment>> {
  const { topic, writtenOn, user, ignoreArchived, tasksOnly, after } = filter;
  const taskStates = filter.taskState ?? (tasksOnly && TASK_STATES);
  return {
    ...(topic && { topic: (await loadCommentTarget(ctx, topic)).topic }),
    ...(writtenOn && { 'context.version': writtenOn }),
    ...(user && { user }),
    ...(ignoreArchived && { flags: { $ne: 'closed' } }),
    ...(taskStates && { taskState: { $in: taskStates } }),
    ...(after && { id: { $gt: after } }),
  } as Filter<Comment>;
}

/** One page, oldest first. */
export async function listComments(ctx: Context, filter: CommentFilter): Promise<CommentView[]> {
  authorize(ctx.actor, 'site.view');
  const limit = filter.max ?? DEFAULT_PAGE;
  const page: Comment[] = [];
  // Across topics some rows may be hidden, and an empty page would look like the end.
  for (let { after } = filter; page.length < limit; ) {
    const query = await matching(ctx, { ...filter, after });
    const batch = await ctx.db.comments.find(query, { sort: { id: 1 }, limit });
    page.push(...(await visibleComments(ctx, batch)));
    if (batch.length < limit) break;
    after = batch.at(-1)?.id;
  }
  return page.slice(0, limit).map(presentComment);
}

/** One page of a topic's comments, with their positions in a version: by default the latest. */
export async function pageOfComments(
  ctx: Context,
  topic: Topic,
  { version, ...query }: CommentQuery & { version?: number },
): Promise<CommentPage> {
  const comments = await listComments(ctx, { ...query, topic });
  // Loaded after the comments, so that it has every version that they can name.
  const target = await loadCommentTarget(ctx, topic);
  const onAnyPage = await matching(ctx, { ...query, topic, after: undefined });
  return {
    comments: await placeComments(ctx, target, comments, version),
    totalCount: await ctx.db.comments.count(onAnyPage),
    lastSeen: comments.at(-1)?.id ?? null,
  };
}

/** How many of a topic's comments are open, and how many archived. The caller may see the topic. */
export async function tallyComments({ db }: Context, topic: string): Promise<[number, number]> {
  const onTopic = { topic: topic as Topic, erased: { $ne: 'deleted' as const } };
  const all = await db.comments.count(onTopic);
  const archived = all && (await db.comments.count({ ...onTopic, flags: 'closed' }));
  return [all - archived, archived];
}
