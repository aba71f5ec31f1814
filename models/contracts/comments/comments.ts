import { z } from 'zod';
import { Attachment, AttachmentIds } from '../attached-files.ts';
import { JobNumber } from '../jobs/jobs.ts';
import {
  anyCaseOf,
  blankable,
  type CallTable,
  Flag,
  Id,
  IdParams,
  integerFrom,
  listOf,
  MultilineText,
  Paging,
  Time,
} from '../primitives.ts';

const TopicKind = z.enum(['reviews', 'changes', 'jobs']);

/** What a comment is about: `reviews/12`, `changes/11` or `jobs/job000123`, also as `jobs/123`. */
export const Topic = z.union(
  [
    z.templateLiteral([TopicKind, '/', z.int()]),
    z.templateLiteral(['jobs/job', z.string().regex(/\d{1,15}/)]),
  ],
  { error: 'Must be a topic such as reviews/12.' },
);
export type Topic = z.infer<typeof Topic>;

/** The text that the line numbers of a comment on a commit message refer to. */
export const MessageAnchor = z.object({
  digest: z.string().max(64),
  /** Set where it is the message of one commit, and not that of the review. */
  commit: z.string().max(64).optional(),
  /** Lines that end with the comment's own, and stand only once in that text. */
  passage: z.array(z.string()).max(5000).optional(),
});
export type MessageAnchor = z.infer<typeof MessageAnchor>;

/** Where a comment was written. It never changes; `position` tells where that is now. */
export const CommentContext = z.object({
  review: z.int().optional(),
  version: z.int().optional(),
  /** Only a comment on a job has none. */
  change: z.int().optional(),
  file: z.string().optional(),
  leftLine: z.int().nullable().optional(),
  rightLine: z.int().nullable().optional(),
  /** The first line of a range on the right side, which ends at `rightLine`. */
  startLine: z.int().optional(),
  /** The exact text of the range or line on the right side, without line endings. */
  lines: z.array(z.string()).optional(),
  /** The line and up to four before it, each with its diff prefix. */
  content: z.array(z.string()).optional(),
  name: z.string().optional(),
  line: z.int().optional(),
  md5: z.string().optional(),
  message: MessageAnchor.optional(),
  attribute: z.literal('description').optional(),
  /** The comment that this one answers. */
  comment: z.int().optional(),
});
export type CommentContext = z.infer<typeof CommentContext>;

export const TaskState = z.enum(['comment', 'open', 'addressed', 'verified']);
export type TaskState = z.infer<typeof TaskState>;

export const TaskMove = z.enum([...TaskState.options, 'verified:archive']);
export type TaskMove = z.infer<typeof TaskMove>;

export const TaskTransitions = z.partialRecord(TaskMove, z.string());
export type TaskTransitions = z.infer<typeof TaskTransitions>;

export const Comment = z.object({
  id: z.int(),
  topic: Topic,
  /** Null on a job. */
  depot: z.string().nullable(),
  user: z.string(),
  body: z.string(),
  context: CommentContext,
  taskState: TaskState,
  flags: z.array(z.literal('closed')),
  likes: z.array(z.string()),
  readBy: z.array(z.string()),
  attachments: z.array(z.int()),
  attachmentDetails: z.array(Attachment),
  time: Time,
  updated: Time,
  edited: Time.nullable(),
  /** How often its body or attachments have changed. */
  edits: z.int(),
  /** Why it has no body, if it has none. */
  erased: z.enum(['deleted', 'redacted']).nullable(),
  /** It was written at another host, so a `#12` in it is that host's number. */
  imported: z.literal(true).optional(),
  /** It came with an approval or a new version, and needs no resolving until it is answered. */
  isNote: z.literal(true).optional(),
  /** The version that its suggestion became part of. */
  appliedIn: z.int().optional(),
  /** On a thread's first comment: the agent that is asked to deal with the thread. */
  assignee: z.string().optional(),
  /** Grows with every save, so that the newer of two copies can be recognised. */
  revision: z.int(),
});
export type Comment = z.infer<typeof Comment>;

export const CommentView = Comment.extend({ taskTransitions: TaskTransitions });
export type CommentView = z.infer<typeof CommentView>;

export const Position = z.object({
  file: z.string(),
  leftLine: z.int().nullable(),
  rightLine: z.int().nullable(),
  startLine: z.int().optional(),
  /** A line of it was rewritten or removed, so only the file is known. */
  outdated: z.boolean(),
});
export type Position = z.infer<typeof Position>;

const PlacedComment = CommentView.extend({ position: Position.optional() });

export const ContextInput = z.object({
  version: blankable(Id),
  file: blankable(z.string()),
  leftLine: blankable(Id),
  rightLine: blankable(Id),
  startLine: blankable(Id),
  message: blankable(MessageAnchor),
  attribute: blankable(z.literal('description')),
  comment: blankable(Id),
});
export type ContextInput = z.infer<typeof ContextInput>;

function emptyListAsMap(value: unknown): unknown {
  return Array.isArray(value) && value.length === 0 ? {} : value;
}

/** Blank only beside an attachment. */
const Body = MultilineText;

export const NewComment = z.object({
  body: Body,
  context: blankable(z.preprocess(emptyListAsMap, ContextInput)),
  taskState: blankable(anyCaseOf(['comment', 'open'])),
  flags: blankable(listOf(z.literal('closed'))),
  attachments: AttachmentIds.optional(),
  /** A reply reopens its thread, and marks it read for its writer. */
  reopen: blankable(Flag),
});
export type NewComment = z.infer<typeof NewComment>;

export const CommentEdit = z.object({
  body: Body.optional(),
  attachments: AttachmentIds.optional(),
  /** The comment's `edits` when the caller read it. The edit is refused if another came between. */
  edits: blankable(integerFrom(0)),
  taskState: blankable(anyCaseOf(TaskMove.options)),
  /** The state that the caller saw. The move is refused if someone else got there first. */
  fromTaskState: blankable(TaskState),
});
export type CommentEdit = z.infer<typeof CommentEdit>;

export const CommentQuery = Paging.extend({
  ignoreArchived: blankable(Flag),
  tasksOnly: blankable(Flag),
  taskState: blankable(listOf(anyCaseOf(TaskState.options))),
});
export type CommentQuery = z.infer<typeof CommentQuery>;

const CommentPage = z.object({
  comments: z.array(PlacedComment),
  totalCount: z.int(),
  lastSeen: z.int().nullable(),
});
export type CommentPage = z.infer<typeof CommentPage>;

export const TopicParams = z.object({
  kind: TopicKind,
  id: z.union([Id, JobNumber], 'Must be a number, or the id of a job.'),
});

/** When the mail about a comment on a review goes out. */
export const NotifyMode = z.enum(['delayed', 'immediate', 'silent']);
export type NotifyMode = z.infer<typeof NotifyMode>;
const NotifyQuery = z.object({ notify: blankable(anyCaseOf(NotifyMode.options)) });

const Comments = z.object({ comments: z.array(CommentView) });
const byId = { params: IdParams, reply: Comments };
const byTopic = { params: TopicParams, reply: Comments };

export const commentCalls = {
  'GET /reviews/:id/comments': {
    summary: "List a review's comments, oldest first, with their positions in one version",
    params: IdParams,
    query: CommentQuery.extend({ version: blankable(Id) }),
    reply: CommentPage,
  },
  'POST /reviews/:id/comments': {
    summary: 'Comment on a review',
    query: NotifyQuery,
    body: NewComment,
    ...byId,
  },
  'POST /reviews/:id/comments/read': { summary: "Mark a review's comments read", ...byId },
  'POST /reviews/:id/comments/unread': { summary: "Mark a review's comments unread", ...byId },
  'POST /reviews/:id/comments/:comment': {
    summary: 'Reply to a comment on a review',
    params: IdParams.extend({ comment: Id }),
    query: NotifyQuery,
    body: NewComment,
    reply: Comments,
  },
  'GET /comments/:kind/:id': {
    summary: "List a topic's comments, oldest first",
    params: TopicParams,
    query: CommentQuery,
    reply: CommentPage,
  },
  'GET /comments/:kind/:id/lines': {
    summary: "Get the lines of a topic's file, as a comment on its right side would store them",
    params: TopicParams,
    query: ContextInput.pick({ file: true, version: true }).extend({
      /** For the message of one commit. */
      commit: blankable(z.string()),
    }),
    reply: z.object({ lines: z.array(z.string()) }),
  },
  'GET /comments/:kind/:id/context': {
    summary: 'Get the context that a comment would be stored with, and its position in a version',
    internal: true,
    params: TopicParams,
    query: ContextInput.extend({ shownIn: blankable(Id) }),
    reply: z.object({ context: CommentContext, position: Position.optional() }),
  },
  'POST /comments/:kind/:id': {
    summary: 'Comment on a topic',
    query: NotifyQuery,
    body: NewComment,
    ...byTopic,
  },
  'POST /comments/:kind/:id/read': { summary: "Mark a topic's comments read", ...byTopic },
  'POST /comments/:kind/:id/unread': { summary: "Mark a topic's comments unread", ...byTopic },
  'GET /comments/:id': { summary: 'Get a comment', ...byId },
  'POST /comments/:id': {
    summary: 'Reply to a comment',
    query: NotifyQuery,
    body: NewComment,
    ...byId,
  },
  'DELETE /comments/:id': { summary: 'Delete your comment', ...byId },
  'POST /comments/:id/redact': { summary: "Erase every copy of a comment's text", ...byId },
  'POST /comments/:id/edit': {
    summary: 'Edit your comment, or move any task',
    query: NotifyQuery,
    body: CommentEdit,
    ...byId,
  },
  'POST /comments/:id/like': { summary: 'Like a comment', ...byId },
  'POST /comments/:id/unlike': { summary: 'Take back a like', ...byId },
  'POST /comments/:id/read': { summary: 'Mark a comment read', ...byId },
  'POST /comments/:id/unread': { summary: 'Mark a comment unread', ...byId },
  'POST /comments/:id/archive': { summary: 'Archive a comment and its replies', ...byId },
  'POST /comments/:id/reopen': { summary: 'Reopen a resolved thread', internal: true, ...byId },
  'POST /comments/:id/unarchive': { summary: 'Restore a comment and its replies', ...byId },
} satisfies CallTable;
