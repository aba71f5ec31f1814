import type { Filter } from 'mongodb';
import type { Comment, CommentPage, Topic } from '../../../models/contracts/comments.ts';
import type { Paging } from '../../../models/contracts/primitives.ts';
import { authorize } from '../../access/policy.ts';
import type { Context } from '../../core/context.ts';
import { NotFound } from '../../core/errors.ts';
import { placeComments } from './positions.ts';
import { loadSubject } from './subject.ts';

const DEFAULT_PAGE = 100;

export interface CommentFilter extends Paging {
  topic?: Topic;
  /** Only those written on this version. */
  writtenOn?: number;
  ignoreArchived?: boolean;
  taskStates?: string[];
}

export async function loadComment(ctx: Context, id: number): Promise<Comment> {
  authorize(ctx.actor, 'site.view');
  const comment = await ctx.db.comments.findOne({ id });
  if (!comment) throw new NotFound(`There is no comment ${id}.`);
  authorize(ctx.actor, 'depot.read', comment);
  return comment;
}

/** All of a topic's comments, oldest first. */
export async function commentsOn(ctx: Context, topic: Topic): Promise<Comment[]> {
  const subject = await loadSubject(ctx, topic);
  return ctx.db.comments.find({ topic: subject.topic }, { sort: { id: 1 } });
}

/** One page, oldest first. */
export async function listComments(ctx: Context, filter: CommentFilter): Promise<Comment[]> {
  authorize(ctx.actor, 'site.view');
  const { topic, writtenOn, ignoreArchived, taskStates, after, max = DEFAULT_PAGE } = filter;
  const matching = {
    ...(topic && { topic: (await loadSubject(ctx, topic)).topic }),
    ...(writtenOn && { 'context.version': writtenOn }),
    ...(ignoreArchived && { flags: { $ne: 'closed' } }),
    ...(taskStates && { taskState: { $in: taskStates } }),
    ...(after && { id: { $gt: after } }),
  };
  return ctx.db.comments.find(matching as Filter<Comment>, { sort: { id: 1 }, limit: max });
}

/** One page of a topic's comments, with their positions in a version: by default the latest. */
export async function pageOfComments(
  ctx: Context,
  topic: Topic,
  { version, ...paging }: Paging & { version?: number },
): Promise<CommentPage> {
  const comments = await listComments(ctx, { ...paging, topic });
  // Loaded second, so that it has every version that a comment can name.
  const subject = await loadSubject(ctx, topic);
  return {
    comments: await placeComments(ctx, subject, comments, version),
    totalCount: await ctx.db.comments.count({ topic: subject.topic }),
    lastSeen: comments.at(-1)?.id ?? null,
  };
}
