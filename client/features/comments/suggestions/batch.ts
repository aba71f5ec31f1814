import { t } from 'i18next';
import { useSnapshot } from 'valtio';
import { proxyMap } from 'valtio/utils';
import type { Comment } from '../../../../models/contracts/comments/comments.ts';
import { roomOfTopic } from '../../../../models/rules/rooms.ts';
import { call } from '../../../api/call.ts';
import { reportSuccess } from '../../../api/notices.ts';
import { defineStore } from '../../../api/stores.ts';
import { applyToRoom } from '../../../sync/rooms.ts';

/** Each collected comment's state at the time. It is kept here, since virtual rows unmount. */
const collected = defineStore(() => proxyMap<number, string>());

function stateOf({ edits, appliedIn }: Comment): string {
  return `${edits} ${appliedIn}`;
}

export function setCollected(comment: Comment, isWanted: boolean): void {
  if (isWanted) collected().set(comment.id, stateOf(comment));
  else collected().delete(comment.id);
}

/** A suggestion leaves the batch once it is applied, or edited into one that was not chosen. */
export function useBatch(comments: readonly Comment[]): Comment[] {
  const chosen = useSnapshot(collected());
  return comments.filter((comment) => chosen.get(comment.id) === stateOf(comment));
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
