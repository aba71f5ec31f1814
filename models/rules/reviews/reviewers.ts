import type { Reviewer } from '../../contracts/people/principals.ts';
import type { Affected } from '../../contracts/people/projects.ts';
import type { OwnedFiles, Review } from '../../contracts/reviews/reviews.ts';
import type { Directory } from '../people/directory.ts';
import { mergeReviewers } from '../people/principals.ts';
import { privateAmong, projectsAfter, withHolds } from '../people/privacy.ts';
import { bindingProjects, newDefaultReviewers, retainedReviewers } from '../people/projects.ts';
import { newParticipant, withParticipant } from './reviews.ts';

export function reviewersOf({ participants, author }: Review): Reviewer[] {
  return participants
    .filter(({ id }) => id !== author)
    .map(({ id, required }) => ({ id, required }));
}

function withoutVolunteers(review: Review, ids: readonly string[]): Review {
  const { volunteers } = review;
  if (!volunteers?.some((id) => ids.includes(id))) return review;
  return { ...review, volunteers: volunteers.filter((id) => !ids.includes(id)) };
}

/** Makes these the reviewers. Those who stay keep their votes, and the author is never one. */
export function withReviewers(review: Review, reviewers: readonly Reviewer[]): Review {
  const known = new Map(review.participants.map((participant) => [participant.id, participant]));
  const author = { id: review.author, required: false };
  const others = mergeReviewers(reviewers).filter(({ id }) => id !== author.id);
  const participants = [author, ...others].map(({ id, required }) => ({
    ...(known.get(id) ?? newParticipant(id)),
    required,
  }));
  const left = [...known.keys()].filter((id) => participants.every((one) => one.id !== id));
  return withoutVolunteers({ ...review, participants }, left);
}

/** Adds reviewers. For one who is there already, the stricter requirement holds. */
export function withMoreReviewers(review: Review, reviewers: readonly Reviewer[]): Review {
  const asked = withoutVolunteers(
    review,
    reviewers.map(({ id }) => id),
  );
  return withReviewers(asked, [...reviewersOf(review), ...reviewers]);
}

export function withRetained(review: Review, directory: Directory): Review {
  return withMoreReviewers(review, retainedReviewers(directory, bindingProjects(review)));
}

/** A newly touched project or branch brings its default reviewers. Leaving one removes nobody. */
export function withProjects(review: Review, touched: Affected[], directory: Directory): Review {
  const after = projectsAfter(directory, review.projects, touched);
  const unreleased = after.filter(({ branches, released }) => branches.length > 0 && !released);
  const projects = withHolds(after, privateAmong(directory, unreleased), review.author);
  const defaults = newDefaultReviewers(directory, bindingProjects(review), projects);
  return withRetained(withMoreReviewers({ ...review, projects }, defaults), directory);
}

/** The same for the projects that its merge would change. Only those beyond its own are stored. */
export function withMergeProjects(
  review: Review,
  touched: readonly Affected[],
  directory: Directory,
): Review {
  const mergeProjects = touched.flatMap(({ id, branches }) => {
    const own = review.projects.find((one) => one.id === id)?.branches ?? [];
    const others = branches.filter((branch) => !own.includes(branch));
    return others.length > 0 ? [{ id, branches: others }] : [];
  });
  if (JSON.stringify(mergeProjects) === JSON.stringify(review.mergeProjects ?? [])) return review;
  const defaults = newDefaultReviewers(directory, bindingProjects(review), mergeProjects);
  return withMoreReviewers({ ...review, mergeProjects }, defaults);
}

/** Owners become reviewers when they first have a file in it, so one who has left is not added again. */
export function withOwnedFiles(review: Review, ownedFiles: OwnedFiles[]): Review {
  const { ownedFiles: before = [] } = review;
  if (JSON.stringify(ownedFiles) === JSON.stringify(before)) return review;
  const known = before.flatMap(({ owners }) => owners);
  const added = ownedFiles.flatMap(({ owners }) => owners).filter((id) => !known.includes(id));
  return withMoreReviewers(
    { ...review, ownedFiles },
    added.map((id) => ({ id, required: false })),
  );
}

/** The new author's vote goes, and the old one's turn is theirs. The old one stays as a reviewer. */
export function withAuthor(review: Review, author: string): Review {
  const projects = withHolds(review.projects, [], author);
  const joined = withParticipant({ ...review, author, projects }, author);
  const participants = joined.participants.map((participant) =>
    participant.id === author ? { ...participant, vote: null } : participant,
  );
  const turns = review.turns
    .filter(({ user }) => user !== author || author === review.author)
    .map((turn) => (turn.user === review.author ? { ...turn, user: author } : turn));
  const changed = { ...joined, participants, turns };
  return withReviewers(changed, reviewersOf(changed));
}
