// What a review does by itself.
import type { CalledOff } from '../../contracts/reviews/readiness.ts';
import type { ReviewCause } from '../../contracts/reviews/review-causes.ts';
import type { Review } from '../../contracts/reviews/reviews.ts';
import { decideRule } from '../automation/workflows.ts';
import { bindingProjects, moderatedPlaces } from '../people/projects.ts';
import {
  isDecidedInQueue,
  isUnmetGate,
  requirementsOf,
} from '../reviews/requirements/requirements.ts';
import type { Standards } from '../reviews/requirements/standards.ts';
import { isCommitting } from '../reviews/reviews.ts';
import type { Act } from '../reviews/turns.ts';
import { votersOf } from '../reviews/votes.ts';

/** Automatic approval never replaces a moderator's, and never overrides a down vote. */
export function approvesItself(review: Review, standards: Standards): boolean {
  const { directory } = standards;
  return (
    review.state === 'needsReview' &&
    !isCommitting(review) &&
    [review.projects, bindingProjects(review)].every(
      (projects) => decideRule('auto_approve', directory, projects).value === 'votes',
    ) &&
    moderatedPlaces(directory, bindingProjects(review)).length === 0 &&
    votersOf(review, 1).length > 0 &&
    votersOf(review, -1).length === 0 &&
    !requirementsOf(review, standards).some(isUnmetGate)
  );
}

export function commitsItself(review: Review, standards: Standards): boolean {
  return (
    review.commitWhenReady !== null &&
    review.state === 'approved' &&
    review.pending &&
    !isCommitting(review) &&
    requirementsOf(review, standards).every((one) => one.met || isDecidedInQueue(one))
  );
}

const CALL_OFF_REASONS: Partial<Record<ReviewCause['kind'], CalledOff['reason']>> = {
  versionAdded: 'versionAdded',
  moved: 'moved',
  commitFailed: 'commitFailed',
  scheduled: 'byHand',
};

/** Set if a change cancels a scheduled commit, whichever command made it. */
export function callOffBetween(
  before: Review,
  after: Review,
  cause: ReviewCause,
  { by, time }: Act,
): CalledOff | null {
  const user = before.commitWhenReady;
  if (!user || after.commitWhenReady || !after.pending) return null;
  return { user, by, time, reason: CALL_OFF_REASONS[cause.kind] ?? 'changed' };
}
