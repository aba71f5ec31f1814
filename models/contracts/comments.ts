import { z } from 'zod';
import {
  blankable,
  type CallTable,
  Id,
  IdParams,
  listOf,
  Paging,
  Prose,
  Time,
} from './primitives.ts';

/** What a comment is about: `reviews/12` or `changes/11`. */
export const Topic = z.templateLiteral([z.enum(['reviews', 'changes']), '/', z.int()], {
  error: 'Must be a topic such as reviews/12.',
});
export type Topic = z.infer<typeof Topic>;

/** Where a comment was written. It never changes; `position` tells where that is now. */
export const CommentContext = z.object({
  review: z.int().optional(),
  version: z.int().optional(),
  change: z.int(),
  file: z.string().optional(),
  leftLine: z.int().nullable().optional(),
  rightLine: z.int().nullable().optional(),
  /** The line and up to four before it, each with its diff prefix. */
  content: z.array(z.string()).optional(),
  name: z.string().optional(),
  line: z.int().optional(),
  md5: z.string().optional(),
  attribute: z.literal('description').optional(),
  /** The comment that this one answers. */
  comment: z.int().optional(),
});
export type CommentContext = z.infer<typeof CommentContext>;

export const Comment = z.object({
  id: z.int(),
  topic: Topic,
  depot: z.string(),
  user: z.string(),
  body: z.string(),
  context: CommentContext,
  taskState: z.enum(['comment', 'open']),
  flags: z.array(z.literal('closed')),
  likes: z.array(z.string()),
  readBy: z.array(z.string()),
  attachments: z.array(z.int()),
  time: Time,
  updated: Time,
  edited: Time.nullable(),
});
export type Comment = z.infer<typeof Comment>;

export const Position = z.object({
  file: z.string(),
  leftLine: z.int().nullable(),
  rightLine: z.int().nullable(),
  /** The line was rewritten or removed, so only the file is known. */
  outdated: z.boolean(),
});
export type Position = z.infer<typeof Position>;

export const PlacedComment = Comment.extend({ position: Position.optional() });
export type PlacedComment = z.infer<typeof PlacedComment>;

export const ContextInput = z.object({
  version: blankable(Id),
  file: blankable(z.string()),
  leftLine: blankable(Id),
  rightLine: blankable(Id),
  attribute: blankable(z.literal('description')),
  comment: blankable(Id),
});
export type ContextInput = z.infer<typeof ContextInput>;

function emptyListAsMap(value: unknown): unknown {
  return Array.isArray(value) && value.length === 0 ? {} : value;
}

export const NewComment = z.object({
  body: Prose.refine((body) => body.trim() !== '', 'Must not be empty.'),
  context: blankable(z.preprocess(emptyListAsMap, ContextInput)),
  taskState: blankable(Comment.shape.taskState),
  flags: blankable(listOf(z.literal('closed'))),
});
export type NewComment = z.infer<typeof NewComment>;

const CommentPage = z.object({
  comments: z.array(PlacedComment),
  totalCount: z.int(),
  lastSeen: z.int().nullable(),
});
export type CommentPage = z.infer<typeof CommentPage>;

const OneComment = z.object({ comments: z.array(Comment) });
const TopicParams = z.object({ kind: z.enum(['reviews', 'changes']), id: Id });

export const commentCalls = {
  'GET /reviews/:id/comments': {
    summary: "List a review's comments, oldest first, with their positions in one version",
    params: IdParams,
    query: Paging.extend({ version: blankable(Id) }),
    reply: CommentPage,
  },
  'POST /reviews/:id/comments': {
    summary: 'Comment on a review',
    params: IdParams,
    body: NewComment,
    reply: OneComment,
  },
  'GET /comments/:kind/:id': {
    summary: "List a topic's comments, oldest first",
    params: TopicParams,
    query: Paging,
    reply: CommentPage,
  },
  'POST /comments/:kind/:id': {
    summary: 'Comment on a topic',
    params: TopicParams,
    body: NewComment,
    reply: OneComment,
  },
  'GET /comments/:id': { summary: 'Get a comment', params: IdParams, reply: OneComment },
  'POST /comments/:id': {
    summary: 'Reply to a comment',
    params: IdParams,
    body: NewComment.omit({ context: true }),
    reply: OneComment,
  },
} satisfies CallTable;
