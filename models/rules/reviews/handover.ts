// A leaver's duties go to a successor. Plain membership of a group is no duty, and stays as it is.

import type { Reviewer } from '../../contracts/people/principals.ts';
import type { Project } from '../../contracts/people/projects.ts';
import type { Review } from '../../contracts/reviews/reviews.ts';
import { mergeReviewers } from '../people/principals.ts';
import { withoutObjection } from './objections.ts';
import { requirementsOf } from './requirements/requirements.ts';
import type { Standards } from './requirements/standards.ts';
import { reviewersOf, withAuthor, withReviewers } from './reviewers.ts';
import { type Act, calling } from './turns.ts';

export interface Handover {
  from: string;
  to: string;
}

function inPlaceOf(ids: readonly string[], { from, to }: Handover): string[] {
  return [...new Set(ids.map((id) => (id === from ? to : id)))];
}

function asReviewer(reviewers: readonly Reviewer[], { from, to }: Handover): Reviewer[] {
  return mergeReviewers(reviewers.map((one) => (one.id === from ? { ...one, id: to } : one)));
}

export function handOverProject(project: Project, handover: Handover): Project {
  return {
    ...project,
    owners: inPlaceOf(project.owners, handover),
    defaultReviewers: asReviewer(project.defaultReviewers, handover),
    branches: project.branches.map((branch) => ({
      ...branch,
      moderators: inPlaceOf(branch.moderators, handover),
      defaultReviewers: asReviewer(branch.defaultReviewers, handover),
    })),
  };
}

/** For a group, a workflow or a test definition. */
export function handOverOwned<Owned extends { owners: string[] }>(
  thing: Owned,
  handover: Handover,
): Owned {
  return { ...thing, owners: inPlaceOf(thing.owners, handover) };
}

/** Whether an open review has the leaver on it, or could not go on without them. */
export function dependsOn(review: Review, leaver: string, standards: Standards): boolean {
  const isOnIt =
    review.participants.some(({ id }) => id === leaver) ||
    review.turns.some(({ user }) => user === leaver);
  if (isOnIt || review.commitWhenReady === leaver) return true;

  const countDeadEnds = (barrier: 'disabled' | null): number => {
    const barrierFor: Standards['barrierFor'] = (user) =>
      user === leaver ? barrier : standards.barrierFor(user, review);
    return requirementsOf(review, { ...standards, barrierFor }).filter(({ deadEnd }) => deadEnd)
      .length;
  };
  const isMissed = requirementsOf(review, standards).some(
    ({ condition }) => condition.kind === 'allOfGroup' && condition.missing.includes(leaver),
  );
  return isMissed || countDeadEnds('disabled') > countDeadEnds(null);
}

/** Nobody reviews their own work, so a requirement goes if author and reviewer become one. */
export function losesReviewer({ author, participants }: Review, { from, to }: Handover): boolean {
  const pair = [from, to];
  return (
    pair.includes(author) && participants.some(({ id, required }) => required && pair.includes(id))
  );
}

/** The successor takes the leaver's place and turn, but casts a vote of their own. */
export function handOverReview(review: Review, handover: Handover, act: Act): Review {
  const { from, to } = handover;
  const owned = review.author === from ? withAuthor(review, to) : review;
  const reassigned = withReviewers(owned, asReviewer(reviewersOf(owned), handover));
  const isDue = review.author !== from || review.turns.some(({ user }) => user === from);
  const others = reassigned.turns.filter(({ user }) => user !== from);
  return {
    ...withoutObjection(reassigned, from),
    successors: [...(review.successors ?? []), { from, to }],
    turns: isDue ? calling(others, [to], 'handedOver', act) : others,
    // It would be made with the leaver's rights.
    commitWhenReady: review.commitWhenReady === from ? null : review.commitWhenReady,
  };
}
