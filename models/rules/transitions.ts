import type { Review, ReviewState, Transition, Transitions } from '../contracts/reviews.ts';
import { isCommitting, withParticipant } from './reviews.ts';
import { withVote } from './votes.ts';

export const STATE_LABELS: Record<ReviewState, string> = {
  needsReview: 'Needs Review',
  needsRevision: 'Needs Revision',
  approved: 'Approved',
  rejected: 'Rejected',
  archived: 'Archived',
};

const MOVE_LABELS: [Transition, string][] = [
  ['needsReview', 'Needs Review'],
  ['needsRevision', 'Needs Revision'],
  ['approved', 'Approve'],
  ['approved:commit', 'Approve and Commit'],
  ['rejected', 'Reject'],
  ['archived', 'Archive'],
];

export interface TransitionRules {
  disable_commit: boolean;
  disable_self_approve: boolean;
  disable_approve_when_tasks_open: boolean;
}

/** Why a user cannot make a move now, or null if they can. */
export function obstacleTo(
  move: Transition,
  review: Review,
  user: string,
  rules: TransitionRules,
): string | null {
  if (isCommitting(review)) return 'it is being committed';
  if (move === review.state) return `its state is already ${STATE_LABELS[move]}`;

  if (move === 'approved:commit') {
    if (!review.pending) return 'it is already committed';
    if (rules.disable_commit) return 'committing from Waggle is turned off';
  }
  const { openTasks } = review.comments;
  if (move.startsWith('approved') && rules.disable_approve_when_tasks_open && openTasks > 0) {
    return openTasks === 1 ? 'it has an open task' : `it has ${openTasks} open tasks`;
  }
  const approves = move.startsWith('approved') && review.state !== 'approved';
  if (approves && rules.disable_self_approve && user === review.author) {
    return 'authors may not approve their own reviews';
  }
  return null;
}

export function transitionsFor(review: Review, user: string, rules: TransitionRules): Transitions {
  const transitions: Transitions = {};
  for (const [move, label] of MOVE_LABELS) {
    if (obstacleTo(move, review, user, rules)) continue;
    const onlyCommits = move === 'approved:commit' && review.state === 'approved';
    transitions[move] = onlyCommits ? 'Commit' : label;
  }
  return transitions;
}

/** Whoever moves a review joins it. Approving votes up, and rejecting votes down. */
export function withState(review: Review, state: ReviewState, user: string): Review {
  const moved = { ...withParticipant(review, user), state };
  if (state === 'approved') return withVote(moved, user, 'up');
  if (state === 'rejected') return withVote(moved, user, 'down');
  return moved;
}
