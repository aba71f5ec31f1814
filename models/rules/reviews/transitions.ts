import type { Blocker } from '../../contracts/reviews/readiness.ts';
import type {
  Review,
  ReviewState,
  Transition,
  Transitions,
} from '../../contracts/reviews/reviews.ts';
import { PRIVATE_TITLE } from '../automation/test-runs.ts';
import { isExempt } from '../automation/workflows.ts';
import { moderatedPlaces, projectsIn } from '../teams/projects.ts';
import { approversOf, gatesOf, type Standards, unapprovedPlaces } from './readiness.ts';
import { isCommitting, tabOf, withParticipant } from './reviews.ts';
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

/** Someone who wants to move a review. */
export interface Mover extends Standards {
  user: string;
  isSuper: boolean;
}

const MEMBER_STATES: Transition[] = ['needsReview', 'needsRevision'];
const AUTHOR_STATES: Transition[] = [...MEMBER_STATES, 'archived'];

function roleObstacle(move: Transition, review: Review, mover: Mover): string | null {
  const { user, directory } = mover;
  const projects = projectsIn(directory, review.projects);
  if (mover.isSuper || isExempt(directory, user) || projects.length === 0) return null;

  const moderators = moderatedPlaces(directory, review.projects).flatMap(
    ({ branch }) => branch.moderators,
  );
  if (directory.includes(moderators, user)) return null;
  const isAuthor = user === review.author;
  if (!isAuthor && !projects.some(({ members }) => directory.includes(members, user))) {
    return "only its author and its projects' members and moderators can change its state";
  }
  if (moderators.length === 0) return null;

  const states = isAuthor ? AUTHOR_STATES : MEMBER_STATES;
  const isAllowed =
    review.state === 'approved'
      ? move === 'approved:commit' || states.includes(move)
      : states.includes(review.state) && states.includes(move);
  return isAllowed ? null : 'only a moderator of its branch can do that';
}

export function explainGate(gate: Blocker): string {
  switch (gate.kind) {
    case 'tasks':
      return gate.count === 1 ? 'it has an open task' : `it has ${gate.count} open tasks`;
    case 'test':
      return gate.title === PRIVATE_TITLE
        ? 'a private test has not passed'
        : `the test ${gate.title} has not passed`;
    case 'reviewer':
      return `it needs an up vote from ${gate.user}`;
    case 'allOfGroup':
      return `it needs up votes from all of the group ${gate.group}`;
    case 'oneOfGroup':
      return `it needs an up vote, and no down vote, from the group ${gate.group}`;
    case 'upVotes':
      return gate.missing === 1
        ? 'it needs another up vote'
        : `it needs ${gate.missing} more up votes`;
    default:
      return 'it is a draft';
  }
}

/** Approving is voting up, so the mover's own vote is taken as given. */
export function gateObstacle(review: Review, mover: Mover): string | null {
  const gates = gatesOf(withVote(review, mover.user, 'up'), mover);
  // A draft is its author's word, not a rule.
  const gate = isExempt(mover.directory, mover.user)
    ? gates.find(({ kind }) => kind === 'draft')
    : gates[0];
  return gate ? explainGate(gate) : null;
}

function withApproval(review: Review, user: string): Review {
  const approval = { user, version: review.versions.length };
  return { ...review, approvals: [...review.approvals, approval] };
}

/** Where each moderated branch needs its own approval, whether others would still be missing. */
function leavesOthersToApprove(review: Review, mover: Mover): boolean {
  const { rules, isSuper, directory, user } = mover;
  if (rules.moderator_approval === 'any' || isSuper || isExempt(directory, user)) return false;
  return unapprovedPlaces(withApproval(review, user), directory).length > 0;
}

function approvalObstacle(move: Transition, review: Review, mover: Mover): string | null {
  const { user, rules } = mover;
  const gate = gateObstacle(review, mover);
  if (gate || review.state === 'approved' || isExempt(mover.directory, user)) return gate;

  if (rules.disable_self_approve && user === review.author) {
    return 'authors may not approve their own reviews';
  }
  const mustWait = move === 'approved:commit' || approversOf(review).includes(user);
  return mustWait && leavesOthersToApprove(review, mover)
    ? 'a moderator of each of its branches has to approve it'
    : null;
}

/** A stack is committed from the bottom up. The review below may be private, so none is spoken of. */
export function parentObstacle({ parent, branch }: Review): string | null {
  if (!parent || parent.status === 'committed') return null;
  return parent.status === 'open'
    ? `the commits that it builds on have to reach ${branch} first`
    : `it builds on commits that ${branch} lacks, so update it onto ${branch} first`;
}

/** Why a user cannot make a move now, or null if they can. */
export function obstacleTo(move: Transition, review: Review, mover: Mover): string | null {
  if (isCommitting(review)) return 'it is being committed';
  if (move === review.state) return `its state is already ${STATE_LABELS[move]}`;

  if (move === 'approved:commit') {
    if (!review.pending) return 'it is already committed';
    if (mover.rules.disable_commit) return 'committing from Waggle is turned off';
    const parent = parentObstacle(review);
    if (parent) return parent;
  }
  return (
    roleObstacle(move, review, mover) ??
    (move.startsWith('approved') ? approvalObstacle(move, review, mover) : null)
  );
}

/** Why a user could not commit a review even once it is approved, or null if they could. */
export function scheduleObstacle(review: Review, mover: Mover): string | null {
  if (!review.pending) return 'it is already committed';
  if (tabOf(review) === 'closed') return 'it is closed';
  if (mover.rules.disable_commit) return 'committing from Waggle is turned off';
  return roleObstacle('approved:commit', { ...review, state: 'approved' }, mover);
}

export function transitionsFor(review: Review, mover: Mover): Transitions {
  const transitions: Transitions = {};
  for (const [move, label] of MOVE_LABELS) {
    if (obstacleTo(move, review, mover)) continue;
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

/** An allowed move. An approval that is only one of several leaves the state as it is. */
export function afterMove(review: Review, state: ReviewState, mover: Mover): Review {
  const moved = withState(review, state, mover.user);
  // Whoever sends a review back does not expect it to commit itself later.
  if (state !== 'approved') return { ...moved, approvals: [], commitWhenReady: null };
  if (mover.rules.moderator_approval === 'any') return moved;
  const isPartial = leavesOthersToApprove(review, mover);
  return { ...withApproval(moved, mover.user), state: isPartial ? review.state : state };
}
