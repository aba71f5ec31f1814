// What stands between a review and its commit.

import type { Blocker } from '../../contracts/reviews/readiness.ts';
import type { Participant, Review } from '../../contracts/reviews/reviews.ts';
import type { Project } from '../../contracts/teams/projects.ts';
import { blockingRuns, isHiddenRun, PRIVATE_TITLE } from '../automation/test-runs.ts';
import { rulingOn } from '../automation/workflows.ts';
import type { Directory } from '../teams/directory.ts';
import { bareId, isGroup } from '../teams/principals.ts';
import { moderatedPlaces, type Place, placesIn } from '../teams/projects.ts';
import { tabOf } from './reviews.ts';
import { isStale, votersOf } from './votes.ts';

interface ReviewRules {
  disable_commit: boolean;
  disable_self_approve: boolean;
  disable_approve_when_tasks_open: boolean;
  moderator_approval: 'any' | 'each';
}

/** What a review is judged by. */
export interface Standards {
  directory: Directory;
  rules: ReviewRules;
  /** Whether whoever reads the verdict may know of a project. */
  sees(project: Project): boolean;
}

function nameOf({ project, branch }: Place, { sees }: Standards): string | null {
  return sees(project) ? `${project.name}: ${branch.name}` : null;
}

function unmetBy(reviewer: Participant, review: Review, directory: Directory): Blocker[] {
  const up = votersOf(review, 1);
  if (!isGroup(reviewer.id)) {
    return up.includes(reviewer.id) ? [] : [{ kind: 'reviewer', user: reviewer.id }];
  }
  const group = bareId(reviewer.id);
  if (!directory.groups.has(group)) return [];

  const members = directory.membersOf(group);
  if (reviewer.required === true) {
    const missing = [...members].filter((user) => user !== review.author && !up.includes(user));
    return missing.length > 0 ? [{ kind: 'allOfGroup', group, missing }] : [];
  }
  const against = votersOf(review, -1).filter((user) => members.has(user));
  const isMet = against.length === 0 && up.some((user) => members.has(user));
  return isMet ? [] : [{ kind: 'oneOfGroup', group, against }];
}

function lackOfVotes(place: Place, review: Review, standards: Standards): Blocker[] {
  const minimum = place.branch.minimumUpVotes ?? place.project.minimumUpVotes ?? 0;
  const { directory } = standards;
  const countsAnyone = rulingOn('counted_votes', directory, review.projects).value === 'anyone';
  const counted = votersOf(review, 1).filter(
    (user) => countsAnyone || directory.includes(place.project.members, user),
  );
  const missing = minimum - counted.length;
  return missing > 0 ? [{ kind: 'upVotes', place: nameOf(place, standards), missing }] : [];
}

function lackOfPasses(review: Review, { directory, sees }: Standards): Blocker[] {
  return blockingRuns(review, directory).map((run) => ({
    kind: 'test',
    title: isHiddenRun(run, directory, sees) ? PRIVATE_TITLE : run.title,
    status: run.status,
  }));
}

/** What keeps everyone, moderators and super users too, from approving or committing. */
export function gatesOf(review: Review, standards: Standards): Blocker[] {
  const { directory, rules } = standards;
  const { openTasks } = review.comments;
  const gates: Blocker[] = review.draft ? [{ kind: 'draft' }] : [];
  if (rules.disable_approve_when_tasks_open && openTasks > 0) {
    gates.push({ kind: 'tasks', count: openTasks });
  }
  const required = review.participants.filter((participant) => participant.required);
  const places = placesIn(directory, review.projects);
  return [
    ...gates,
    ...required.flatMap((reviewer) => unmetBy(reviewer, review, directory)),
    ...places.flatMap((place) => lackOfVotes(place, review, standards)),
    ...lackOfPasses(review, standards),
  ];
}

/** The moderators whose approval still counts. */
export function approversOf(review: Review): string[] {
  return review.approvals.filter((approval) => !isStale(review, approval)).map(({ user }) => user);
}

/** The moderated branches that none of their moderators has approved. */
export function unapprovedPlaces(review: Review, directory: Directory): Place[] {
  const approvers = approversOf(review);
  return moderatedPlaces(directory, review.projects).filter(
    ({ branch }) => !approvers.some((user) => directory.includes(branch.moderators, user)),
  );
}

function lackOfApproval(review: Review, standards: Standards): Blocker[] {
  if (review.state === 'approved') return [];
  if (review.state === 'needsRevision') return [{ kind: 'revision' }];

  const { directory, rules, sees } = standards;
  const waitFor = (places: Place[], place: string | null): Blocker => {
    const visible = places.filter(({ project }) => sees(project));
    const moderators = [...new Set(visible.flatMap(({ branch }) => branch.moderators))];
    return { kind: 'moderator', place, moderators };
  };
  const waiting = unapprovedPlaces(review, directory);
  if (waiting.length === 0) return [{ kind: 'approval' }];
  if (rules.moderator_approval === 'any') return [waitFor(waiting, null)];
  return waiting.map((place) => waitFor([place], nameOf(place, standards)));
}

/** What keeps a review from its branch, though not from approval. */
function lackOfFooting({ parent, drift, branch }: Review): Blocker[] {
  const blockers: Blocker[] = [];
  if (drift?.count) {
    blockers.push({
      kind: 'conflict',
      ...drift,
      branch: parent?.status === 'open' ? null : branch,
    });
  }
  if (parent && parent.status !== 'committed') {
    blockers.push({ kind: 'parent', status: parent.status });
  }
  return blockers;
}

/** All that an open review still lacks. With nothing, it can be committed. */
export function blockersOf(review: Review, standards: Standards): Blocker[] {
  if (tabOf(review) === 'closed') return [];
  return [
    ...gatesOf(review, standards),
    ...lackOfApproval(review, standards),
    ...lackOfFooting(review),
  ];
}
