import type { SharedEdit } from '../../contracts/editing/edits.ts';

/** All the edits of a review share its chat. */
export function chatTopicOf({ id, review }: Pick<SharedEdit, 'id' | 'review'>): string {
  return review === null ? `edits/${id}` : `reviews/${review}`;
}
