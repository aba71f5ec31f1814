import type { Review, ReviewTab } from '../../contracts/reviews/reviews.ts';
import { tabOf } from './reviews.ts';

/** What decides who sees a review, and which tab, state, depot and project lists it. */
export type Kind = Pick<Review, 'depot' | 'branch' | 'projects' | 'state' | 'pending'>;

/** How many reviews of one kind there are. A query for reviews of some kinds finds their counts too. */
export interface ReviewCount extends Kind {
  key: string;
  tab: ReviewTab;
  count: number;
}

export function kindOf(review: Kind): Omit<ReviewCount, 'count'> {
  const { depot, branch, projects, state, pending } = review;
  const places = projects.map(({ id, branches, hold, released }) =>
    hold || released ? [id, branches, hold ?? 'released'] : [id, branches],
  );
  const key = JSON.stringify([depot, branch, places, state, pending]);
  return { key, tab: tabOf(review), depot, branch, projects, state, pending };
}
