import type { SharedEdit } from '../../contracts/editing/edits.ts';

/** All the edits of a review share its chat. */
export function chatTopicOf({
  id,
  review,
  hasOwnChat,
}: Pick<SharedEdit, 'id' | 'review' | 'hasOwnChat'>): string {
  return review === null || hasOwnChat ? `edits/${id}` : `reviews/${review}`;
}
