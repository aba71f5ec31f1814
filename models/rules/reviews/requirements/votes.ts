// Required reviewers, and minimum up votes.

import type { Reviewer } from '../../../contracts/people/principals.ts';
import type { DeadEnd } from '../../../contracts/reviews/readiness.ts';
import type { Review } from '../../../contracts/reviews/reviews.ts';
import { decideRule } from '../../automation/workflows.ts';
import { bareId, isGroup, mergeReviewers } from '../../people/principals.ts';
import {
  bindingProjects,
  insidersOf,
  type Place,
  placesIn,
  projectsIn,
  retainedReviewers,
} from '../../people/projects.ts';
import { reviewersOf } from '../reviewers.ts';
import { votersOf } from '../votes.ts';
import {
  askedAmong,
  deadEndAmong,
  holdersOf,
  nameOfPlace,
  type Requirement,
  requirement,
  type Standards,
} from './standards.ts';

/** No account has this id, so it stands for a user whom no list names. */
const STRANGER = '';

function ofReviewer(
  { id, required }: Reviewer,
  wayOut: DeadEnd['wayOut'],
  review: Review,
  standards: Standards,
): Requirement {
  const up = votersOf(review, 1);
  const holders = holdersOf([id], review, standards.directory).filter(
    (user) => user !== review.author,
  );
  const enabled = holders.filter((user) => standards.barrierFor(user, review) !== 'disabled');
  const hasUpVote = holders.some((user) => up.includes(user));
  const waitingFor = (users: string[], needed: number): Omit<Requirement, 'condition'> => ({
    met: false,
    waitsFor: askedAmong(users, needed, review, standards),
    deadEnd: deadEndAmong(users, { needed, wayOut }, review, standards),
  });

  const group = bareId(id);
  if (required === '1') {
    const against = votersOf(review, -1).filter((user) => enabled.includes(user));
    const condition = { kind: 'oneOfGroup', group, against } as const;
    if (against.length === 0 && !hasUpVote) return { condition, ...waitingFor(holders, 1) };
    return against.length > 0
      ? { condition, ...waitingFor(against, against.length) }
      : requirement(condition, true);
  }

  // A disabled account blocks nothing, but disabling all of a requirement's holders does not meet
  // it.
  const missing = (enabled.length > 0 || hasUpVote ? enabled : holders).filter(
    (user) => !up.includes(user),
  );
  const condition = isGroup(id)
    ? ({ kind: 'allOfGroup', group, missing } as const)
    : ({ kind: 'reviewer', user: id } as const);
  return missing.length > 0
    ? { condition, ...waitingFor(missing, missing.length) }
    : requirement(condition, true);
}

/** A retained reviewer is required at once, even before a save has added them to the review. */
export function reviewerRequirements(review: Review, standards: Standards): Requirement[] {
  const { directory } = standards;
  const retained = retainedReviewers(directory, bindingProjects(review));
  return mergeReviewers([...reviewersOf(review), ...retained])
    .filter(({ id, required }) => required && id !== review.author)
    .filter(({ id }) => !isGroup(id) || directory.groups.has(bareId(id)))
    .map((reviewer) => {
      const isRetained = retained.some(({ id, required }) => id === reviewer.id && required);
      return ofReviewer(reviewer, isRetained ? 'defaultReviewers' : 'reviewers', review, standards);
    });
}

/** Everyone whose vote could count for a place, or null if that is anyone with an account. */
function electorateOf(place: Place, review: Review, standards: Standards): string[] | null {
  const { directory } = standards;
  // A project that only the merge reaches can make the rule stricter, never looser.
  const countsMembers = [review.projects, bindingProjects(review)].some(
    (projects) => decideRule('counted_votes', directory, projects).value === 'members',
  );
  if (countsMembers) return holdersOf(place.project.members, review, directory);
  if (standards.barrierFor(STRANGER, review) === null) return null;
  const depot = directory.depots.get(review.depot);
  return [
    ...directory.expand([
      ...projectsIn(directory, review.projects).flatMap(insidersOf),
      ...(depot?.readers ?? []),
      ...(depot?.writers ?? []),
      ...directory.administrators,
      ...votersOf(review, 1),
    ]),
  ];
}

export function upVoteRequirements(review: Review, standards: Standards): Requirement[] {
  const up = votersOf(review, 1);
  return placesIn(standards.directory, bindingProjects(review)).flatMap((place): Requirement[] => {
    const minimum = place.branch.minimumUpVotes ?? place.project.minimumUpVotes ?? 0;
    if (minimum === 0) return [];
    const electorate = electorateOf(place, review, standards);
    const missing = Math.max(
      0,
      minimum - up.filter((user) => electorate?.includes(user) ?? true).length,
    );
    const condition = {
      kind: 'upVotes',
      place: nameOfPlace(place, standards),
      minimum,
      missing,
    } as const;
    if (missing === 0) return [requirement(condition, true)];

    const joined = review.participants.map(({ id }) => id).filter((id) => !isGroup(id));
    const candidates = (electorate ?? joined).filter(
      (user) => user !== review.author && !up.includes(user),
    );
    const waitsFor = askedAmong(candidates, missing, review, standards);
    const deadEnd =
      electorate &&
      deadEndAmong(candidates, { needed: missing, wayOut: 'minimum' }, review, standards);
    return [{ condition, met: false, waitsFor, deadEnd }];
  });
}
