import type { WallReview } from '../../contracts/feeds/wall.ts';
import type { ReviewCause } from '../../contracts/reviews/review-causes.ts';
import type { Review } from '../../contracts/reviews/reviews.ts';
import { overallStatus } from '../automation/test-runs.ts';
import { splitDescription } from '../reviews/descriptions.ts';
import type { Act } from '../reviews/turns.ts';
import { truncate } from '../truncate.ts';

const TITLE_LENGTH = 200;
const TURNS_SHOWN = 3;

export function titleOf(description: string): string {
  return truncate(splitDescription(description).title, TITLE_LENGTH);
}

/** Whether someone other than the author has commented, voted or decided. */
export function isReviewing(review: Review, cause: ReviewCause, by: Act['by']): boolean {
  if (by === null || by === review.author) return false;
  if (cause.kind === 'voted') return cause.vote !== 'clear';
  if (cause.kind === 'moved') return review.state !== 'needsReview' && review.state !== 'archived';
  // "Approve and commit" is one move.
  return ['commented', 'moderatorApproved', 'commitStarted'].includes(cause.kind);
}

/** What walls keep of a review as it is at `time`. Each milestone is passed once. */
export function wallReviewOf(
  review: Review,
  previous: WallReview | null,
  { time, isReviewed }: { time: number; isReviewed: boolean },
): WallReview {
  const isWaiting = review.state === 'needsReview' && !review.draft;
  const commit = review.commitStatus?.status === 'Committed' ? review.commitStatus : null;
  const requested = previous?.requested ?? (review.draft ? null : time);
  const reviewed = previous?.reviewed ?? (isReviewed && requested !== null ? time : null);
  const committed = previous?.committed ?? commit?.end ?? null;
  return {
    id: review.id,
    depot: review.depot,
    projects: review.projects,
    people: [review.author],
    title: titleOf(review.description),
    turns: review.turns.slice(0, TURNS_SHOWN).map(({ user }) => user),
    tests: overallStatus(review.testRuns),
    waitingSince: isWaiting ? (previous?.waitingSince ?? time) : null,
    requested,
    reviewed,
    committed,
    latest: Math.max(requested ?? 0, reviewed ?? 0, committed ?? 0),
  };
}
