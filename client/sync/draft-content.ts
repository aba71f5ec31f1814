import type { ContextInput, Topic } from '../../models/contracts/comments.ts';
import type { LiveEvent } from '../../models/contracts/events.ts';
import { parseTopic } from '../../models/rules/rooms.ts';
import { call } from '../api/call.ts';

/** A file in a draft. A removed one stays listed, so that it can be restored. */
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
}

export interface LineRange {
  startLine: number;
  rightLine: number;
}

export interface DraftContent {
  text: string;
  uploads: readonly Upload[];
  isTask: boolean;
  /** The lines that its writer chose, in place of the ones where it was begun. */
  range?: LineRange;
  /** Of an edit: the `edits` of the wording that its writer means to replace. */
  replaces?: number;
}

export function attachedIds({ uploads }: DraftContent): number[] {
  return uploads.flatMap(({ id, removed }) => (id === undefined || removed ? [] : [id]));
}

export function isReady({ text, uploads }: DraftContent): boolean {
  return (
    text.trim() !== '' && !uploads.some(({ state, removed }) => state === 'sending' && !removed)
  );
}

/** Stores a draft as a new comment or an edit, and returns the news for its room. */
export async function postContent(
  { topic, context, edit }: { topic: Topic; context: ContextInput; edit?: number },
  content: DraftContent,
  requestKey: string,
): Promise<LiveEvent[]> {
  const words = { body: content.text, attachments: attachedIds(content) };
  if (edit !== undefined) {
    const input = { params: { id: edit }, body: { ...words, edits: content.replaces } };
    const { comments } = await call('POST /comments/:id/edit', input, requestKey);
    return comments.map((comment) => ({ type: 'comment.updated', data: { comment } }));
  }
  const { kind, id } = parseTopic(topic);
  const input = {
    params: { kind: `${kind}s`, id },
    body: {
      ...words,
      context: { ...context, ...content.range },
      taskState: content.isTask ? 'open' : 'comment',
    },
  } as const;
  const { comments } = await call('POST /comments/:kind/:id', input, requestKey);
  return comments.map((comment) => ({ type: 'comment.added', data: { comment, requestKey } }));
}
