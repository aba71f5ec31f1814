import { z } from 'zod';
import { AttachmentIds } from '../attached-files.ts';
import { blankable, type CallTable, event, Id, listOf, MultilineText } from '../primitives.ts';
import { ReadMark } from '../reviews/reading.ts';
import { VoteInput } from '../reviews/review-calls.ts';
import {
  Comment,
  CommentEdit,
  CommentView,
  ContextInput,
  NewComment,
  Position,
  Topic,
  TopicParams,
} from './comments.ts';

/** A comment that only its writer can see, until they publish it. */
export const SavedDraft = Comment.pick({
  topic: true,
  depot: true,
  user: true,
  body: true,
  context: true,
  attachments: true,
  attachmentDetails: true,
  edits: true,
}).extend({
  /** Random, since a counter would tell how many drafts others write. */
  id: z.string(),
  taskState: z.enum(['comment', 'open']),
  /** Its place among its writer's drafts on the topic. */
  order: z.int(),
});
export type SavedDraft = z.infer<typeof SavedDraft>;

export const NewDraft = NewComment.omit({ flags: true, reopen: true });
export type NewDraft = z.infer<typeof NewDraft>;

export const DraftEdit = CommentEdit.pick({ body: true, attachments: true, edits: true }).extend({
  taskState: NewComment.shape.taskState,
  /** The lines that it is about from now on, in the same file and version. */
  range: blankable(z.object({ startLine: Id, rightLine: Id })),
});
export type DraftEdit = z.infer<typeof DraftEdit>;

const DraftId = z.string().max(64);

export const Publication = z.object({
  /** The drafts that the caller saw. Left out, it is all of theirs on the topic. */
  drafts: listOf(DraftId).optional(),
  /** Becomes a comment on the topic as a whole. */
  summary: blankable(MultilineText),
  vote: blankable(VoteInput.shape.vote),
  version: VoteInput.shape.version,
});
export type Publication = z.infer<typeof Publication>;

export const Verdict = z.enum(['comment', 'approve', 'requestChanges']);
export type Verdict = z.infer<typeof Verdict>;

export const Finish = Publication.omit({ vote: true })
  .extend({
    verdict: Verdict,
    /** Those of the summary. */
    attachments: AttachmentIds.optional(),
  })
  .refine(({ verdict, version }) => verdict === 'comment' || version !== undefined, {
    path: ['version'],
    error: 'Name the version that you have seen.',
  });
export type Finish = z.infer<typeof Finish>;

/** What someone keeps for themselves on a topic. Its room shows each person their own. */
export interface OwnTopicState {
  drafts: SavedDraft[];
  marks: ReadMark[];
}

declare module '../rooms.ts' {
  interface Snapshots {
    desk: OwnTopicState;
  }
}

const draftsRemoved = event('drafts.removed', {
  topic: Topic,
  user: z.string(),
  ids: z.array(z.string()),
});
const fileMarked = event('file.marked', { mark: ReadMark, read: z.boolean() });

export const draftEvents = [
  event('draft.saved', { draft: SavedDraft }),
  draftsRemoved,
  fileMarked,
] as const;

export const draftLiveEvents = [
  event('draft.saved', { draft: SavedDraft, requestKey: z.string().nullable() }),
  draftsRemoved,
  fileMarked,
] as const;

const Drafts = z.object({ drafts: z.array(SavedDraft) });
const byId = { params: z.object({ id: DraftId }), reply: Drafts };

export const draftCalls = {
  'GET /drafts/:kind/:id': {
    summary: 'List your drafts on a topic, with their positions in one version',
    params: TopicParams,
    query: ContextInput.pick({ version: true }),
    reply: z.object({ drafts: z.array(SavedDraft.extend({ position: Position.optional() })) }),
  },
  'POST /drafts/:kind/:id': {
    summary: 'Save a comment as a draft that only you can see',
    params: TopicParams,
    body: NewDraft,
    reply: Drafts,
  },
  'POST /drafts/:kind/:id/publish': {
    summary: 'Publish your drafts with a summary and a vote, all or none',
    params: TopicParams,
    body: Publication,
    reply: z.object({ comments: z.array(CommentView) }),
  },
  'POST /drafts/:kind/:id/finish': {
    summary: 'Publish your drafts with a summary and a verdict, all or none',
    internal: true,
    params: TopicParams,
    body: Finish,
    reply: z.object({ comments: z.array(CommentView) }),
  },
  'PATCH /drafts/:id': { summary: 'Edit your draft', body: DraftEdit, ...byId },
  'DELETE /drafts/:id': { summary: 'Discard your draft', ...byId },
} satisfies CallTable;
