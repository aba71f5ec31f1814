// A verdict is a vote, and a change of state if the voter may make it.

import type { Review, ReviewState, VerdictOutcomes } from '../../contracts/reviews/reviews.ts';
import { withCastVote } from '../reviews/objections.ts';
import { afterMove, type Mover, missingApprovals, obstacleTo } from '../reviews/transitions.ts';
import { approvesItself } from './autopilot.ts';

type Side = 'up' | 'down';

/** The move that follows a vote which is already cast, or null if the voter cannot make it. */
export function moveAfterVote(voted: Review, vote: Side, mover: Mover): ReviewState | null {
  const state = vote === 'up' ? 'approved' : 'needsRevision';
  return obstacleTo(state, voted, mover) ? null : state;
}

/** Where each verdict would leave a review. Without `mayMove`, a verdict is only a vote. */
export function verdictOutcomes(review: Review, mover: Mover, mayMove: boolean): VerdictOutcomes {
  function after(vote: Side): Review {
    const voted = withCastVote(review, mover.user, vote, mover.directory);
    const move = mayMove && moveAfterVote(voted, vote, mover);
    return move ? afterMove(voted, move, mover) : voted;
  }
  const approved = after('up');
  return {
    approve: approvesItself(approved, mover) ? 'approved' : approved.state,
    requestChanges: after('down').state,
    missingApprovals: missingApprovals(approved, mover),
  };
}
