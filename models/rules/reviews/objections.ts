// A required reviewer's down vote is an objection, which outlasts their being required.
import type { Review } from '../../contracts/reviews/reviews.ts';
import type { Directory } from '../people/directory.ts';
import { isStale, voteOf, votersOf } from './votes.ts';

/** The down voters who are required now, by name or through a group. */
function requiredAgainst(review: Review, directory: Directory): string[] {
  const required = review.participants.filter((one) => one.required).map(({ id }) => id);
  return votersOf(review, -1).filter((user) => directory.includes(required, user));
}

export function withoutObjection(review: Review, user: string): Review {
  const { objections = [] } = review;
  if (objections.every((one) => one.user !== user)) return review;
  return { ...review, objections: objections.filter((one) => one.user !== user) };
}

/** Notes the objections of those who are required now, before anything changes who that is. */
export function withObjectionsKept(review: Review, directory: Directory): Review {
  const against = requiredAgainst(review, directory);
  if (against.length === 0) return review;
  const others = (review.objections ?? []).filter(({ user }) => !against.includes(user));
  const version = review.versions.length;
  return { ...review, objections: [...others, ...against.map((user) => ({ user, version }))] };
}

/** Whose objection stands, though they are no longer required. */
export function objectorsOf(review: Review, directory: Directory): string[] {
  const required = requiredAgainst(review, directory);
  return (review.objections ?? [])
    .filter((objection) => !isStale(review, objection) && !required.includes(objection.user))
    .filter(({ user }) => {
      const vote = voteOf(review, user);
      return vote?.value !== 1 || vote.isStale;
    })
    .map(({ user }) => user);
}
