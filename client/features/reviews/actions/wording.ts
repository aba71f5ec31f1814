import { t } from 'i18next';
import type { ReviewView, Transition } from '../../../../models/contracts/reviews/reviews.ts';

export function labelOf(review: ReviewView, move: Transition): string {
  const onlyCommits = move === 'approved:commit' && review.state === 'approved';
  return t(onlyCommits ? 'review.moves.commit' : `review.moves.${move}`);
}
