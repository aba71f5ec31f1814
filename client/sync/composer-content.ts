import type { ContextInput, Topic } from '../../models/contracts/comments/comments.ts';
import type { SavedDraft } from '../../models/contracts/comments/drafts.ts';
import type { LiveEvent } from '../../models/contracts/events.ts';
import { topicParams } from '../../models/rules/rooms.ts';
import { call } from '../api/call.ts';
import { mailWaitingComments } from './delayed-mail.ts';

/** A file in a composer. A removed one stays listed, so that it can be restored. */
export interface Upload {
  key: string;
  name: string;
  size: number;
  state: 'sending' | 'stored' | 'failed';
  removed: boolean;
  /** The attachment's, once it is stored. */
  id?: number;
  percent?: number;
  /** The limit in bytes, if the file failed for being past it. */
  limit?: number;
  /** It failed because the server's disk is full. */
  lackedRoom?: boolean;
}

export interface LineRange {
  startLine: number;
  rightLine: number;
}

export interface ComposerContent {
  text: string;
  uploads: readonly Upload[];
  isTask: boolean;
  /** The lines that its writer chose, in place of the ones where it was begun. */
  range?: LineRange;
  /** The version that a reply or a general comment is about, since its slot names none. */
  version?: number;
  /** For an edit: the comment's `edits` count that it replaces, to detect a conflict. */
  replaces?: number;
  /** It is sent to become a saved draft, and not a comment. */
  isPrivate?: boolean;
  /** Once it is posted, its writer's comments on the review are mailed without the usual wait. */
  notifies?: boolean;
}

export function attachedIds({ uploads }: ComposerContent): number[] {
  return uploads.flatMap(({ id, removed }) => (id === undefined || removed ? [] : [id]));
}

export function hasUnsettledUpload(uploads: readonly Upload[]): boolean {
  return uploads.some(({ state, removed }) => state !== 'stored' && !removed);
}

/** Every file must be stored or taken out, so that no comment is posted without one. */
export function isReady({ text, uploads }: ComposerContent): boolean {
  return (text.trim() !== '' || uploads.length > 0) && !hasUnsettledUpload(uploads);
}

interface Target {
  topic: Topic;
  context: ContextInput;
  edit?: number;
  saved?: string;
}

/** Stores a composer's content as a comment, an edit or a saved draft, and returns the events. */
export async function postContent(
  { topic, context, edit, saved }: Target,
  content: ComposerContent,
  requestKey: string,
): Promise<LiveEvent[]> {
  const { range, version, replaces: edits } = content;
  const words = { body: content.text, attachments: attachedIds(content) };
  if (edit !== undefined) {
    const input = { params: { id: edit }, query: {}, body: { ...words, edits } };
    const { comments } = await call('POST /comments/:id/edit', input, requestKey);
    return comments.map((comment) => ({ type: 'comment.updated', data: { comment } }));
  }

  const taskState: SavedDraft['taskState'] = content.isTask ? 'open' : 'comment';
  const asEvents = ({ drafts }: { drafts: SavedDraft[] }): LiveEvent[] =>
    drafts.map((draft) => ({ type: 'draft.saved', data: { draft, requestKey } }));
  if (saved !== undefined && edits !== undefined) {
    const input = { params: { id: saved }, body: { ...words, taskState, range, edits } };
    return asEvents(await call('PATCH /drafts/:id', input, requestKey));
  }

  const body = { ...words, context: { version, ...context, ...range }, taskState };
  const input = { params: topicParams(topic), body };
  if (content.isPrivate) return asEvents(await call('POST /drafts/:kind/:id', input, requestKey));
  const { comments } = await call(
    'POST /comments/:kind/:id',
    { ...input, query: {}, body: { ...body, reopen: true } },
    requestKey,
  );
  if (content.notifies) void mailWaitingComments(Number(input.params.id));
  return comments.map((comment) => ({ type: 'comment.added', data: { comment, requestKey } }));
}
