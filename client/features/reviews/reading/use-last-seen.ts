import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { useUser } from '../../../api/session.ts';
import { voteIn } from '../../../sync/review-view.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { useReviewComments } from '../../comments/common/use-comments.ts';

/** The latest version that the user read, voted on or commented on, or 0. */
export function useLastSeenVersion(review: ReviewView): number {
  const user = useUser()?.id ?? '';
  const { data, snapshot } = useRoom('desk', `reviews/${review.id}`);
  // The marks as they were when the page opened, so that marking a file takes no offer away.
  const marks = (snapshot ?? data)?.marks ?? [];
  const comments = useReviewComments(review.id).filter((comment) => comment.user === user);
  return Math.max(
    voteIn(review, user)?.version ?? 0,
    ...marks.map(({ version }) => version),
    ...comments.map(({ context }) => context.version ?? 0),
  );
}
