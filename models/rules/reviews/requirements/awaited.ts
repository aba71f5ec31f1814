// Whom the unmet requirements of a review wait for now.

import type { Awaited } from '../../../contracts/reviews/readiness.ts';
import type { Review } from '../../../contracts/reviews/reviews.ts';
import { tabOf } from '../reviews.ts';
import { withVote } from '../votes.ts';
import { isUnmetGate, requirementsOf } from './requirements.ts';
import type { Standards } from './standards.ts';

/** A moderator is asked once they can approve, and no other vote is on its way. */
export function awaitedOn(review: Review, standards: Standards): Awaited[] {
  if (review.draft || review.state === 'needsRevision' || tabOf(review) === 'closed') return [];
  const requirements = requirementsOf(review, standards);
  const gates = requirements.filter(isUnmetGate);
  const voters = new Set(gates.flatMap(({ waitsFor }) => waitsFor));
  const moderators = new Set(
    requirements.flatMap(({ condition, waitsFor }) =>
      condition.kind === 'moderator' ? waitsFor : [],
    ),
  );
  const canApprove = (user: string): boolean =>
    gates.length === 0 ||
    (voters.size === 0 &&
      !requirementsOf(withVote(review, user, 'up'), standards).some(isUnmetGate));
  return [
    ...[...voters].map((user): Awaited => ({ user, reason: 'voteNeeded' })),
    ...[...moderators]
      .filter(canApprove)
      .map((user): Awaited => ({ user, reason: 'approvalNeeded' })),
  ];
}
