import type {
  Review,
  ReviewState,
  Transition,
  Transitions,
} from '../../contracts/reviews/reviews.ts';
import { demandsOf, mayBypass, withBypass } from '../automation/branch-demands.ts';
import { isExempt } from '../automation/workflows.ts';
import { bindingProjects, moderatedPlaces, projectsIn } from '../people/projects.ts';
import { withAcceptance } from './acceptance.ts';
import { isDecidedInQueue, isUnmetGate, requirementsOf } from './requirements/requirements.ts';
import { holdersOf, type Requirement, type Standards } from './requirements/standards.ts';
import { explainRequirement } from './requirements/wording.ts';
import { isLanding, isQueued, tabOf, withParticipant } from './reviews.ts';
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
  const projects = projectsIn(directory, bindingProjects(review));
  if (mover.isSuper || isExempt(directory, user) || projects.length === 0) return null;

  const moderators = moderatedPlaces(directory, bindingProjects(review)).flatMap(
    ({ branch }) => branch.moderators,
  );
  const isAmong = (principals: string[]): boolean =>
    holdersOf(principals, review, directory).includes(user);
  if (isAmong(moderators)) return null;
  const isAuthor = user === review.author;
  if (!isAuthor && !projects.some(({ members }) => isAmong(members))) {
    return "only its author and its projects' members and moderators can change its state";
  }
  if (moderators.length === 0) return null;

  const states = isAuthor ? AUTHOR_STATES : MEMBER_STATES;
  const isAllowed =
    review.state === 'approved'
      ? move === 'approved:commit' || states.includes(move)
      : states.includes(review.state) && states.includes(move);
  return isAllowed
    ? null
    : 'only a moderator of its branch can do that. A super user can too, and an administrator can change the moderators';
}

/** Approving is voting up, too. */
function withApproval(review: Review, user: string): Review {
  const approval = { user, version: review.versions.length };
  const voted = withVote(withParticipant(withAcceptance(review, user), user), user, 'up');
  const isKnown = review.approvals.some(
    (one) => one.user === user && one.version === approval.version,
  );
  return isKnown ? voted : { ...voted, approvals: [...review.approvals, approval] };
}

/** Whether it asks for approvals, of which one person may be able to give only some. */
function asksForApproval({ condition: { kind } }: Requirement): boolean {
  return kind === 'moderator' || kind === 'approvals' || kind === 'owners';
}

function countMissingApprovals(requirements: readonly Requirement[]): number {
  return requirements
    .filter((one) => !one.met && asksForApproval(one))
    .reduce(
      (sum, { condition }) => sum + (condition.kind === 'approvals' ? condition.missing : 1),
      0,
    );
}

export function missingApprovals(review: Review, mover: Mover): number {
  return countMissingApprovals(requirementsOf(review, mover));
}

/** What stays unmet even with the mover's own vote and approval. */
function unmetFor(review: Review, mover: Mover): Requirement[] {
  const { user, rules } = mover;
  const mayApprove = user !== review.author || !rules.disable_self_approve;
  return bindingUnmet(
    mayApprove ? withApproval(review, user) : withAcceptance(review, user),
    mover,
  );
}

/** The unmet requirements that bind a user. */
export function bindingUnmet(review: Review, mover: Mover): Requirement[] {
  const unmet = requirementsOf(review, mover).filter((one) => !one.met && !isDecidedInQueue(one));
  if (!isExempt(mover.directory, mover.user)) return unmet;
  // An exemption is from workflows and projects, not from a branch rule, a draft or a parent.
  return unmet.filter(
    ({ condition: { kind }, ofRule }) => ofRule || kind === 'draft' || kind === 'parent',
  );
}

/** A commit may start while a branch rule's test is running, since the queue waits for it. */
function isLeftToQueue({ condition, allowsApproval = false }: Requirement): boolean {
  return allowsApproval && condition.kind === 'test' && condition.status === 'running';
}

/**
 * Which requirement keeps a user from approving and committing, or null if none does. A conflict is
 * left to the merge itself, which knows the branch as it is now.
 */
export function commitObstacle(review: Review, mover: Mover): string | null {
  const unmet = unmetFor(review, mover)
    .filter(({ condition }) => !['approval', 'revision', 'conflict'].includes(condition.kind))
    .filter((one) => !isLeftToQueue(one));
  const first = unmet.find(({ condition }) => condition.kind === 'parent') ?? unmet[0];
  return first ? explainRequirement(first, review.branch) : null;
}

/** One approval of several is allowed, as long as it is one that the review needs. */
function approvalObstacle(review: Review, mover: Mover): string | null {
  const unmet = unmetFor(review, mover);
  const gate = unmet.find((one) => isUnmetGate(one) && !asksForApproval(one));
  const helps = countMissingApprovals(unmet) < missingApprovals(review, mover);
  if (review.state === 'approved' && !helps) return 'its state is already Approved';
  const obstacle = gate ?? (helps ? undefined : unmet.find(asksForApproval));
  return obstacle ? explainRequirement(obstacle, review.branch) : null;
}

function selfApprovalObstacle(review: Review, { user, rules, directory }: Mover): string | null {
  const isLoginPrevented =
    rules.disable_self_approve && user === review.author && !isExempt(directory, user);
  return isLoginPrevented && review.state !== 'approved'
    ? 'authors may not approve their own reviews'
    : null;
}

function stateObstacle(move: Transition, review: Review, mover: Mover): string | null {
  if (isLanding(review)) return 'it is being committed';
  if (isQueued(review) && move.startsWith('approved')) return 'it is in the commit queue';
  // An approved review can come under another project's moderation or a new rule, and then be approved again.
  const isRepeatable = move === 'approved' && review.pending && missingApprovals(review, mover) > 0;
  if (move === review.state && !isRepeatable) return `its state is already ${STATE_LABELS[move]}`;

  if (move === 'approved:commit') {
    if (!review.pending) return 'it is already committed';
    if (mover.rules.disable_commit) return 'committing from Waggle is turned off';
  }
  return roleObstacle(move, review, mover);
}

function requirementObstacle(move: Transition, review: Review, mover: Mover): string | null {
  if (!move.startsWith('approved')) return null;
  const unmet =
    move === 'approved' ? approvalObstacle(review, mover) : commitObstacle(review, mover);
  return selfApprovalObstacle(review, mover) ?? unmet;
}

/** Why a user cannot make a move now, or null if they can. */
export function obstacleTo(move: Transition, review: Review, mover: Mover): string | null {
  return stateObstacle(move, review, mover) ?? requirementObstacle(move, review, mover);
}

/** Why a user could not commit a review even once it is approved, or null if they could. */
export function scheduleObstacle(review: Review, mover: Mover): string | null {
  if (!review.pending) return 'it is already committed';
  if (tabOf(review) === 'closed') return 'it is closed';
  if (mover.rules.disable_commit) return 'committing from Waggle is turned off';
  return roleObstacle('approved:commit', { ...review, state: 'approved' }, mover);
}

/** Why a user who may bypass a branch's rules could still not commit a review, or null. */
export function bypassObstacle(review: Review, mover: Mover): string | null {
  return (
    stateObstacle('approved:commit', review, mover) ??
    requirementObstacle('approved:commit', withBypass(review, mover.user, 'asked'), mover)
  );
}

/** Whether a bypass is the only way for a user to commit a review without waiting. */
export function isWorthBypassing(review: Review, mover: Mover): boolean {
  return (
    demandsOf(review, mover.directory) !== null &&
    mayBypass(mover.directory, review, mover.user) &&
    bypassObstacle(review, mover) === null &&
    unmetFor(review, mover).some(({ ofRule }) => ofRule)
  );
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
  if (state === 'approved') {
    const approved = withApproval(review, mover.user);
    return missingApprovals(approved, mover) > 0 ? approved : { ...approved, state };
  }
  // Whoever sends a review back does not expect it to commit itself later.
  return { ...withState(review, state, mover.user), approvals: [], commitWhenReady: null };
}
