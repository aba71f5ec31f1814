// Nobody's approval of their own change counts until the review's author has accepted that change.

import type { Review } from '../../contracts/reviews/reviews.ts';
import { isStale } from './votes.ts';

/** Who made the latest change to the files, unless that is the author or the author accepted it. */
export function unacceptedWriter(review: Review): string | null {
  const { versions, author, accepted } = review;
  const latest = versions.findLast(({ difference }) => difference === 1) ?? versions[0];
  const isAccepted = accepted?.user === author && !isStale(review, accepted);
  return !latest || latest.user === author || isAccepted ? null : latest.user;
}

/** An author accepts by voting up, approving or committing. For anyone else nothing changes. */
export function withAcceptance(review: Review, user: string): Review {
  if (user !== review.author || unacceptedWriter(review) === null) return review;
  return { ...review, accepted: { user, version: review.versions.length } };
}
