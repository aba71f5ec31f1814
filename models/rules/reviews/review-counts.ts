import type { Review, ReviewTab } from '../../contracts/reviews/reviews.ts';
import { tabOf } from './reviews.ts';

/** What decides who sees a review, and which tab, state, depot and project lists it. */
export type Kind = Pick<Review, 'depot' | 'branch' | 'projects' | 'state' | 'pending'>;

export function kindOf(review: Kind): Kind & { key: string; tab: ReviewTab } {
  const { depot, branch, projects, state, pending } = review;
  const places = projects.map(({ id, branches, hold, released }) =>
    hold || released ? [id, branches, hold ?? 'released'] : [id, branches],
  );
  const key = JSON.stringify([depot, branch, places, state, pending]);
  return { key, tab: tabOf(review), depot, branch, projects, state, pending };
}
