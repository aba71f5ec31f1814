import { t } from 'i18next';
import { useSnapshot } from 'valtio';
import { proxyMap } from 'valtio/utils';
import type { Comment } from '../../../models/contracts/comments.ts';
import { roomOfTopic } from '../../../models/rules/rooms.ts';
import { call } from '../../api/call.ts';
import { reportSuccess } from '../../api/notices.ts';
import { applyToRoom } from '../../sync/rooms.ts';

/** Each collected comment's `edits` at the time. It is kept here, since virtual rows unmount. */
const collected = proxyMap<number, number>();

export function setCollected({ id, edits }: Comment, isWanted: boolean): void {
  if (isWanted) collected.set(id, edits);
  else collected.delete(id);
}

/** An edit takes a suggestion out of the batch: it is no longer the one that was chosen. */
export function useBatch(comments: readonly Comment[]): Comment[] {
  const chosen = useSnapshot(collected);
  return comments.filter(({ id, edits, appliedIn }) => !appliedIn && chosen.get(id) === edits);
}

export async function applySuggestions(review: number, batch: readonly Comment[]): Promise<void> {
  const { version, comments } = await call('POST /reviews/:id/suggestions/apply', {
    params: { id: review },
    body: { comments: batch.map(({ id }) => id), edits: batch.map(({ edits }) => edits) },
  });
  for (const comment of comments) {
    applyToRoom(roomOfTopic(comment.topic), { type: 'comment.updated', data: { comment } });
  }
  reportSuccess(t('suggestions.done', { review, version }));
}
