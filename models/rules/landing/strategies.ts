import type { Strategy } from '../../contracts/landing/strategies.ts';
import type { Review } from '../../contracts/reviews/reviews.ts';
import type { Directory } from '../people/directory.ts';

/** How a review is committed, unless its committer chooses another way. */
export function strategyOf(
  _review: Pick<Review, 'depot' | 'branch'>,
  _directory: Directory,
): Strategy {
  return 'squash';
}
