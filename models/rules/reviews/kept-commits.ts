// What differs when a review's commits land one by one, instead of as their sum.
import type { Strategy } from '../../contracts/repositories/strategies.ts';
import type { Review } from '../../contracts/reviews/reviews.ts';
import { isStale } from './votes.ts';

export function keepsCommits(strategy: Strategy): boolean {
  return strategy !== 'squash';
}

/** Whether it writes a new commit, whose message the committer gives. */
export function takesMessage(strategy: Strategy): boolean {
  return strategy === 'squash' || strategy === 'merge';
}

/** A merge says that it is one, since a commit beneath it may have the very same title. */
export function defaultMessage(
  { id, description }: Pick<Review, 'id' | 'description'>,
  strategy: Strategy,
): string {
  return strategy === 'merge' ? `Merge review ${id}: ${description}` : description;
}

/** Whether Waggle wrote a commit, with that message, to merge a review. */
export function isMergeOfReview(commit: { parents: readonly string[]; message: string }): boolean {
  return commit.parents.length > 1 && /^Merge review \d+: /.test(commit.message);
}

/** For each person whose up vote or approval still counts, the last version that they gave it to. */
export function endorsedVersions(review: Review): Map<string, number> {
  const votes = review.participants.flatMap(({ id, vote }) =>
    vote?.value === 1 ? { user: id, version: vote.version } : [],
  );
  const counting = [...votes, ...review.approvals].filter((one) => !isStale(review, one));
  const oldestFirst = counting.toSorted((a, b) => a.version - b.version);
  return new Map(oldestFirst.map(({ user, version }) => [user, version]));
}
