import type { Reviewer } from '../../../../models/contracts/people/principals.ts';
import type { EmptyMap } from '../../../../models/contracts/primitives.ts';
import type { ReviewRequirement } from '../../../../models/contracts/reviews/readiness.ts';
import type {
  Participant,
  ParticipantData,
  Review,
  ReviewSummary,
  ReviewView,
} from '../../../../models/contracts/reviews/reviews.ts';
import { verdictOutcomes } from '../../../../models/rules/landing/reviewer-verdicts.ts';
import { strategyOf } from '../../../../models/rules/landing/strategies.ts';
import { bareId, isGroup } from '../../../../models/rules/people/principals.ts';
import { holdsIn } from '../../../../models/rules/people/privacy.ts';
import { bindingProjects, retainedReviewers } from '../../../../models/rules/people/projects.ts';
import { requirementsOf } from '../../../../models/rules/reviews/requirements/requirements.ts';
import { explainRequirement } from '../../../../models/rules/reviews/requirements/wording.ts';
import { headVersion, tabOf } from '../../../../models/rules/reviews/reviews.ts';
import {
  isWorthBypassing,
  STATE_LABELS,
  scheduleObstacle,
  transitionsFor,
} from '../../../../models/rules/reviews/transitions.ts';
import { voteOf, votersOf } from '../../../../models/rules/reviews/votes.ts';
import { can } from '../../../access/policy.ts';
import { knowsProject, presentProjects } from '../../../access/visibility.ts';
import type { Context } from '../../../core/context.ts';
import { presentDeployments, presentResults, presentRun } from './present-tests.ts';
import { moverFor, standardsFor, workflowThatEnded } from './standards.ts';

const EMPTY_MAP: EmptyMap = [];

function orEmpty<Map extends object>(map: Map): Map | EmptyMap {
  return Object.keys(map).length > 0 ? map : EMPTY_MAP;
}

function dataOf(
  review: Review,
  participant: Participant,
  retained: readonly Reviewer[],
): ParticipantData {
  const { id, required, notificationsDisabled } = participant;
  const vote = voteOf(review, id);
  const minimum = id === review.author ? undefined : retained.find((one) => one.id === id);
  return {
    ...(vote && { vote }),
    ...(required && { required }),
    ...(minimum && { minimumRequired: minimum.required || '0' }),
    ...(notificationsDisabled && { notificationsDisabled }),
  };
}

function presentApprovals({ approvals }: Review): ReviewSummary['approvals'] {
  const versionsOf = (user: string): number[] =>
    approvals.filter((one) => one.user === user).map(({ version }) => version);
  const entries = approvals.map(({ user }) => [user, versionsOf(user)]);
  return entries.length > 0 ? Object.fromEntries(entries) : null;
}

export function summarizeReview(ctx: Context, review: Review): ReviewSummary {
  const { actor } = ctx;
  const {
    versions,
    participants: stored,
    comments,
    parent,
    checked,
    testRuns,
    queueFailures,
    testsFailing,
    deployment,
    mergeProjects,
    ownedFiles,
    assignedGroups,
    accepted,
    successors,
    awaited,
    commitCalledOff,
    ...basics
  } = review;
  // A group that was only asked can be deleted, however many reviews name it.
  const participants = stored.filter(
    ({ id, required }) => required || !isGroup(id) || actor.directory.groups.has(bareId(id)),
  );
  const retained = retainedReviewers(actor.directory, bindingProjects(review));
  const participantsData = participants.map((participant) => [
    participant.id,
    orEmpty(dataOf(review, participant, retained)),
  ]);
  return {
    ...basics,
    type: 'default',
    labels: review.labels ?? [],
    stateLabel: STATE_LABELS[review.state],
    changes: [...new Set(versions.flatMap(({ source, change }) => [source ?? change, change]))],
    commits: versions.filter(({ pending }) => !pending).map(({ change }) => change),
    participants: participants.map(({ id }) => id),
    participantsData: Object.fromEntries(participantsData),
    hasReviewer: participants.some(({ id }) => id !== review.author) ? 1 : 0,
    upVotes: votersOf(review, 1),
    downVotes: votersOf(review, -1),
    commitStatus: review.commitStatus ?? EMPTY_MAP,
    comments: [comments.open, comments.archived],
    unresolvedThreads: comments.unresolved,
    ...(holdsIn(review.projects).length > 0 && { isPrivate: true }),
    complexity: headVersion(review).complexity,
    approvals: presentApprovals(review),
    projects: presentProjects(actor, review.projects),
    groups: actor.directory.groupsOf(review.author),
    ...presentResults(ctx, review),
  };
}

function presentTransitions(ctx: Context, review: Review): ReviewView['transitions'] {
  if (ctx.actor.id === null || !can(ctx.actor, 'review.move', review)) return EMPTY_MAP;
  const transitions = transitionsFor(review, moverFor(ctx));
  if (!can(ctx.actor, 'depot.write', review)) delete transitions['approved:commit'];
  return orEmpty(transitions);
}

function presentVerdicts(ctx: Context, review: Review): ReviewView['verdicts'] {
  if (ctx.actor.id === null || ctx.actor.id === review.author) return null;
  return verdictOutcomes(review, moverFor(ctx), can(ctx.actor, 'review.move', review));
}

/** Only the private project's own people learn that there is one. */
function warnsOfExposure({ actor }: Context, review: Review): boolean {
  return review.projects.some(
    ({ id, released }) =>
      released && actor.directory.projects.get(id)?.private && knowsProject(actor, id),
  );
}

function presentHolders({ actor }: Context, review: Review): ReviewView['privateTo'] {
  return holdsIn(review.projects).map(({ id }) => {
    const project = actor.directory.projects.get(id);
    if (!project || !can(actor, 'project.view', project)) {
      return { id: null, name: null, canRelease: false };
    }
    return { id, name: project.name, canRelease: can(actor, 'project.release', project) };
  });
}

/** A review that is approved and committed needs nothing more. */
export function presentRequirements(ctx: Context, review: Review): ReviewRequirement[] {
  if (review.state === 'approved' && !review.pending) return [];
  return requirementsOf(review, standardsFor(ctx)).map((requirement) => {
    const { condition, met, deadEnd } = requirement;
    const clause = explainRequirement(requirement, review.branch);
    const text = `${clause.charAt(0).toUpperCase()}${clause.slice(1)}.`;
    return { kind: condition.kind, met, text, condition, deadEnd };
  });
}

/** A review as the actor sees it, with what they may do to it. */
export function presentReview(ctx: Context, review: Review): ReviewView {
  const { actor, app } = ctx;
  const requirements = presentRequirements(ctx, review);
  const unmet = tabOf(review) === 'closed' ? [] : requirements.filter(({ met }) => !met);
  return {
    ...summarizeReview(ctx, review),
    versions: review.versions.map((version, index) => ({ ...version, rev: index + 1 })),
    transitions: presentTransitions(ctx, review),
    verdicts: presentVerdicts(ctx, review),
    requirements,
    blockers: unmet.map(({ condition }) => condition),
    commitCalledOff: review.commitCalledOff ?? null,
    strategy: strategyOf(review, actor.directory),
    testRuns: review.testRuns.map((run) => presentRun(ctx, run)),
    deployments: presentDeployments(ctx, review),
    privateTo: presentHolders(ctx, review),
    exposesPrivate: warnsOfExposure(ctx, review),
    canEditReviewers: can(actor, 'review.editReviewers', review),
    canEditAuthor: can(actor, 'review.editAuthor', review, app.settings),
    canObliterate: can(actor, 'review.obliterate', review, app.settings),
    canSchedule: can(actor, 'depot.write', review) && !scheduleObstacle(review, moverFor(ctx)),
    canBypass: can(actor, 'depot.write', review) && isWorthBypassing(review, moverFor(ctx)),
    canUpdate: can(actor, 'review.update', review) && !workflowThatEnded(ctx, review),
    changeModify: can(actor, 'review.addChange', review) && !workflowThatEnded(ctx, review),
  };
}
