import type { Comment } from '../../../../models/contracts/comments/comments.ts';
import { useCall } from '../../../api/use-call.ts';
import { useRoom } from '../../../sync/rooms.ts';

/** Whether a later version has undone a comment's applied suggestion. */
export function useIsDropped(review: number, { id, appliedIn = 0 }: Comment): boolean {
  const head = useRoom('review', review).data?.review.versions.length ?? 0;
  const input = appliedIn > 0 && appliedIn < head ? { params: { id: review, comment: id } } : null;
  return (
    useCall('GET /reviews/:id/comments/:comment/suggestion', input, head).data?.dropped ?? false
  );
}
