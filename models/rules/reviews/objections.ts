// A down vote that blocks a review is an objection, which outlasts its voter's removal. A required
// reviewer's blocks, and under a branch rule anyone's does.

import type { Review, VoteChoice } from '../../contracts/reviews/reviews.ts';
import { demandsOf } from '../automation/branch-demands.ts';
import type { Directory } from '../people/directory.ts';
import { isStale, votersOf, withVote } from './votes.ts';

/** The down voters who are required now, by name or through a group. */
function requiredAgainst(review: Review, directory: Directory): string[] {
  const required = review.participants.filter((one) => one.required).map(({ id }) => id);
  return votersOf(review, -1).filter((user) => directory.includes(required, user));
}

function standingObjections(review: Review): NonNullable<Review['objections']> {
  const up = votersOf(review, 1);
  return (review.objections ?? []).filter((one) => !isStale(review, one) && !up.includes(one.user));
}

/** The down voters who block a review by its branch's rule. A disabled account blocks nothing. */
function againstByRule(review: Review, directory: Directory): string[] {
  if (!demandsOf(review, directory)) return [];
  const kept = standingObjections(review).map(({ user }) => user);
  return [...new Set([...votersOf(review, -1), ...kept])].filter(
    (user) => !directory.disabled.has(user),
  );
}

export function withoutObjection(review: Review, user: string): Review {
  const { objections = [] } = review;
  if (objections.every((one) => one.user !== user)) return review;
  return { ...review, objections: objections.filter((one) => one.user !== user) };
}

/** Notes the down votes that block now, before anything changes who the reviewers are. */
export function withObjectionsKept(review: Review, directory: Directory): Review {
  const version = review.versions.length;
  const required = requiredAgainst(review, directory);
  const known = [...required, ...standingObjections(review).map(({ user }) => user)];
  const added = [
    ...required.map((user) => ({ user, version })),
    ...againstByRule(review, directory)
      .filter((user) => !known.includes(user))
      .map((user) => ({ user, version, byRule: true as const })),
  ];
  if (added.length === 0) return review;
  const others = (review.objections ?? []).filter(({ user }) =>
    added.every((one) => one.user !== user),
  );
  return { ...review, objections: [...others, ...added] };
}

/** A vote with its effect on the voter's objection. Returns the same review if nothing changes. */
export function withCastVote(
  review: Review,
  user: string,
  vote: VoteChoice,
  directory: Directory,
): Review {
  const voted = withVote(vote === 'down' ? review : withoutObjection(review, user), user, vote);
  return voted === review ? review : withObjectionsKept(voted, directory);
}

/** Who blocks a review by its branch's rule, or by an objection from when they were required. */
export function objectorsOf(review: Review, directory: Directory): string[] {
  const required = requiredAgainst(review, directory);
  const former = standingObjections(review)
    .filter(({ user, byRule }) => !byRule && !required.includes(user))
    .map(({ user }) => user);
  return [...new Set([...former, ...againstByRule(review, directory)])];
}

/** Under a branch rule the vote itself would block again, so it goes too. */
export function withObjectionDismissed(review: Review, user: string, directory: Directory): Review {
  const dismissed = withoutObjection(review, user);
  return demandsOf(review, directory) ? withVote(dismissed, user, 'clear') : dismissed;
}
