// What a review needs before its commit. The checklist, turns, approval and the commit all read this list.

import type { RunStatus } from '../../../contracts/automation/test-runs.ts';
import type { Condition } from '../../../contracts/reviews/readiness.ts';
import type { Review } from '../../../contracts/reviews/reviews.ts';
import { demandsOf } from '../../automation/branch-demands.ts';
import {
  isHiddenRun,
  isSameTest,
  landingRuns,
  type PlannedRun,
  PRIVATE_TITLE,
  planRuns,
  titleOf,
} from '../../automation/test-runs.ts';
import { objectorsOf } from '../objections.ts';
import { isQueued, tabOf } from '../reviews.ts';
import { branchRuleRequirements } from './branch-rules.ts';
import { moderatorRequirements } from './moderation.ts';
import { deadEndAmong, type Requirement, requirement, type Standards } from './standards.ts';
import { reviewerRequirements, upVoteRequirements } from './votes.ts';

const GATES: Condition['kind'][] = [
  'draft',
  'tasks',
  'reviewer',
  'objection',
  'allOfGroup',
  'oneOfGroup',
  'upVotes',
  'approvals',
  'owners',
  'test',
];

/** A gate holds back approval too, not only the commit. It binds moderators and super users. */
export function isUnmetGate({ condition, met, allowsApproval }: Requirement): boolean {
  return !met && !allowsApproval && GATES.includes(condition.kind);
}

function ofAuthor(kind: 'draft' | 'revision', review: Review, standards: Standards): Requirement {
  const deadEnd = deadEndAmong([review.author], { needed: 1, wayOut: 'author' }, review, standards);
  return { ...requirement({ kind }, false), deadEnd };
}

function taskRequirements(
  { comments: { openTasks } }: Review,
  { rules }: Standards,
): Requirement[] {
  if (!rules.disable_approve_when_tasks_open) return [];
  return [requirement({ kind: 'tasks', count: openTasks }, openTasks === 0)];
}

function objectionRequirements(review: Review, { directory }: Standards): Requirement[] {
  const ofRule = demandsOf(review, directory) !== null;
  return objectorsOf(review, directory).map((user) => ({
    ...requirement({ kind: 'objection', user }, false),
    ofRule,
  }));
}

function testTitle(planned: PlannedRun, { directory, sees }: Standards): string {
  return isHiddenRun(planned, directory, sees) ? PRIVATE_TITLE : titleOf(planned, directory);
}

/** Whether only a commit can meet it, so that it must not hold one back. */
export function isDecidedInQueue({ condition }: Requirement): boolean {
  return condition.kind === 'test' && condition.inQueue === true;
}

function ofQueue(planned: PlannedRun, status: RunStatus, standards: Standards): Requirement {
  const title = testTitle(planned, standards);
  const condition = { kind: 'test', title, status, inQueue: true } as const;
  return { ...requirement(condition, false), allowsApproval: true };
}

function hasFailedInQueue({ queueFailures = [] }: Review, planned: PlannedRun): boolean {
  return queueFailures.some((run) => isSameTest(planned, run));
}

/** By the rules and workflows as they are now, so a blocking test binds even before it has a run. */
function versionTestRequirements(
  review: Review,
  blocking: readonly PlannedRun[],
  standards: Standards,
): Requirement[] {
  const ofRules = demandsOf(review, standards.directory)?.tests ?? [];
  return blocking.map((planned) => {
    const runs = review.testRuns.filter((run) => isSameTest(planned, run));
    // A run that a program recorded is for no place. It can fail a test, but not pass its parts.
    const recorded = review.testRuns.filter(
      ({ test, scope }) => test === planned.test && scope.length === 0,
    );
    const unpassed = [...runs, ...recorded].find(({ status }) => status !== 'pass');
    const status = unpassed?.status ?? (runs.length > 0 ? 'pass' : 'notstarted');
    if (status === 'pass' && hasFailedInQueue(review, planned)) {
      return ofQueue(planned, 'fail', standards);
    }
    const title = testTitle(planned, standards);
    return {
      ...requirement({ kind: 'test', title, status }, status === 'pass'),
      ofRule: ofRules.includes(Number(planned.test)),
      allowsApproval: planned.blocks === 'commit',
    };
  });
}

/** A test that runs only in the commit queue is listed while the review is there, or if it failed. */
function testRequirements(review: Review, standards: Standards): Requirement[] {
  const { directory } = standards;
  const blocking = planRuns(review, directory).filter(({ blocks }) => blocks);
  const ofVersion = versionTestRequirements(review, blocking, standards);
  if (!isQueued(review) && !review.queueFailures?.length) return ofVersion;

  const onlyInQueue = landingRuns(review, directory, review.commitStatus?.committer ?? null)
    .filter((planned) => !blocking.some((other) => isSameTest(planned, other)))
    .filter((planned) => isQueued(review) || hasFailedInQueue(review, planned));
  const status = isQueued(review) ? 'running' : 'fail';
  return [...ofVersion, ...onlyInQueue.map((planned) => ofQueue(planned, status, standards))];
}

function approvalRequirements(review: Review, standards: Standards): Requirement[] {
  const moderation = moderatorRequirements(review, standards);
  if (review.state === 'needsRevision')
    return [ofAuthor('revision', review, standards), ...moderation];
  const isApproved = review.state === 'approved';
  const isImplied = moderation.length > 0 && (isApproved || moderation.some(({ met }) => !met));
  return isImplied ? moderation : [...moderation, requirement({ kind: 'approval' }, isApproved)];
}

function mergeRequirements({ parent, drift, branch }: Review): Requirement[] {
  const target = parent?.status === 'open' ? null : branch;
  return [
    ...(drift
      ? [requirement({ kind: 'conflict', ...drift, branch: target }, drift.count === 0)]
      : []),
    ...(parent
      ? [requirement({ kind: 'parent', status: parent.status }, parent.status === 'committed')]
      : []),
  ];
}

/** All that a review needs, met or not. Once all are met, it can be committed. */
export function requirementsOf(review: Review, standards: Standards): Requirement[] {
  return [
    ...(review.draft ? [ofAuthor('draft', review, standards)] : []),
    ...taskRequirements(review, standards),
    ...reviewerRequirements(review, standards),
    ...objectionRequirements(review, standards),
    ...upVoteRequirements(review, standards),
    ...branchRuleRequirements(review, standards),
    ...testRequirements(review, standards),
    ...approvalRequirements(review, standards),
    ...mergeRequirements(review),
  ];
}

/** What an open review still lacks. */
export function blockersOf(review: Review, standards: Standards): Condition[] {
  if (tabOf(review) === 'closed') return [];
  return requirementsOf(review, standards).flatMap(({ condition, met }) =>
    met ? [] : [condition],
  );
}
