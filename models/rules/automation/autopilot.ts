// What a review does by itself.
import type { Review } from '../../contracts/reviews/reviews.ts';
import { blockersOf, gatesOf, type Standards } from '../reviews/readiness.ts';
import { isCommitting } from '../reviews/reviews.ts';
import { votersOf } from '../reviews/votes.ts';
import { moderatedPlaces } from '../teams/projects.ts';
import { rulingOn } from './workflows.ts';

/** A moderator's approval is never given for them, and neither is one against a down vote. */
export function approvesItself(review: Review, standards: Standards): boolean {
  const { directory } = standards;
  return (
    review.state === 'needsReview' &&
    !isCommitting(review) &&
    rulingOn('auto_approve', directory, review.projects).value === 'votes' &&
    moderatedPlaces(directory, review.projects).length === 0 &&
    votersOf(review, 1).length > 0 &&
    votersOf(review, -1).length === 0 &&
    gatesOf(review, standards).length === 0
  );
}

export function commitsItself(review: Review, standards: Standards): boolean {
  return (
    review.commitWhenReady !== null &&
    review.state === 'approved' &&
    review.pending &&
    !isCommitting(review) &&
    blockersOf(review, standards).length === 0
  );
}
