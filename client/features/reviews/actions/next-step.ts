import type { ReviewView, Transition } from '../../../../models/contracts/reviews/reviews.ts';
import { tabOf } from '../../../../models/rules/reviews/reviews.ts';
import { useUser } from '../../../api/session.ts';
import { commitStatusOf } from '../../../sync/review-view.ts';

/** What the main button does. Without one, it finishes the viewer's review. */
export type NextStep =
  | { kind: 'move'; move: Transition }
  | {
      kind: 'ready' | 'addReviewers' | 'resolveConflict' | 'resolveThreads' | 'commitWhenReady';
    }
  /** There is nothing to press, so the button says what the author is waiting for. */
  | { kind: 'committing' | 'scheduled' | 'waiting' };

function moveIfAllowed(review: ReviewView, move: Transition): NextStep | null {
  return move in review.transitions ? { kind: 'move', move } : null;
}

function stepOfAuthor(review: ReviewView): NextStep | null {
  const { state, blockers, pending } = review;
  const isBlockedBy = (...kinds: string[]): boolean =>
    blockers.some(({ kind }) => kinds.includes(kind));

  if (tabOf(review) === 'closed') {
    return state === 'approved' ? null : moveIfAllowed(review, 'needsReview');
  }
  if (review.draft) return { kind: 'ready' };
  if (state === 'needsRevision') return moveIfAllowed(review, 'needsReview');
  if (isBlockedBy('conflict') && review.canUpdate) return { kind: 'resolveConflict' };
  if (review.commitWhenReady) return { kind: 'scheduled' };
  if (state === 'approved' && 'approved:commit' in review.transitions) {
    return { kind: 'move', move: 'approved:commit' };
  }
  if (isBlockedBy('threads', 'tasks')) return { kind: 'resolveThreads' };
  if (!review.hasReviewer && review.canEditReviewers) return { kind: 'addReviewers' };

  const lacksOnlyState =
    review.upVotes.length > 0 && blockers.every(({ kind }) => kind === 'approval');
  const last = lacksOnlyState && moveIfAllowed(review, pending ? 'approved:commit' : 'approved');
  return last || { kind: review.canSchedule ? 'commitWhenReady' : 'waiting' };
}

export function nextStepFor(review: ReviewView, user: string | undefined): NextStep | null {
  if (commitStatusOf(review)?.status === 'Committing') return { kind: 'committing' };
  if (user === review.author) return stepOfAuthor(review);
  if (review.state !== 'approved') return null;
  // An approved review can need another approval, from the moderator of a newly affected project.
  if ('approved' in review.transitions) return { kind: 'move', move: 'approved' };
  return review.drift?.count ? null : moveIfAllowed(review, 'approved:commit');
}

export function useNextStep(review: ReviewView): NextStep | null {
  return nextStepFor(review, useUser()?.id);
}
