// Each project's moderation is a requirement of its own, which no other project's moderators meet.

import type { Project } from '../../../contracts/people/projects.ts';
import type { Condition } from '../../../contracts/reviews/readiness.ts';
import type { Review } from '../../../contracts/reviews/reviews.ts';
import { isExempt } from '../../automation/workflows.ts';
import { bindingProjects, moderatedPlaces, moderatorsOf } from '../../people/projects.ts';
import { isStale, votersOf } from '../votes.ts';
import {
  deadEndAmong,
  eligibleAmong,
  holdersOf,
  nameOfPlace,
  type Requirement,
  requirement,
  type Standards,
} from './standards.ts';

interface Moderation {
  project: Project;
  place: string | null;
  moderators: string[];
}

/** One for each project or, if the settings ask for that, for each of its branches. */
function moderationsOf(review: Review, standards: Standards): Moderation[] {
  const places = moderatedPlaces(standards.directory, bindingProjects(review));
  if (standards.rules.moderator_approval === 'each') {
    return places.map((place) => ({
      project: place.project,
      place: nameOfPlace(place, standards),
      moderators: place.branch.moderators,
    }));
  }
  return [...new Set(places.map(({ project }) => project))].map((project) => {
    const branches = places.flatMap((one) => (one.project === project ? [one.branch] : []));
    return { project, place: null, moderators: [...new Set(moderatorsOf({ branches }))] };
  });
}

/** Those whose approval still counts. */
function approversOf(review: Review, { rules }: Standards): string[] {
  const outlastsChanges = review.state === 'approved' && !rules.unapprove_modified;
  return review.approvals
    .filter((one) => outlastsChanges || !isStale(review, one))
    .map(({ user }) => user);
}

export function moderatorRequirements(review: Review, standards: Standards): Requirement[] {
  const { directory, rules } = standards;
  const approvers = approversOf(review, standards);
  const isOverridden = approvers.some(
    (user) => directory.roleOf(user) === 'super' || isExempt(directory, user),
  );

  return moderationsOf(review, standards).map(({ project, place, moderators }) => {
    const shown = standards.sees(project)
      ? { project: project.name, moderators }
      : { project: null, moderators: [] };
    const condition: Condition = { kind: 'moderator', place, ...shown };
    const holders = holdersOf(moderators, review, directory);
    if (isOverridden || holders.some((user) => approvers.includes(user)))
      return requirement(condition, true);

    const allowed = holders.filter((user) => user !== review.author || !rules.disable_self_approve);
    const able = eligibleAmong(allowed, review, standards);
    const against = votersOf(review, -1);
    // An author who moderates is asked only if nobody else can be.
    const waitsFor = able.filter(
      (user) => !against.includes(user) && (user !== review.author || able.length === 1),
    );
    const deadEnd = deadEndAmong(allowed, { needed: 1, wayOut: 'moderators' }, review, standards);
    return { condition, met: false, waitsFor, deadEnd };
  });
}
