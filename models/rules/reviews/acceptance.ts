// Nobody's approval of their own change counts until the review's author has accepted that change.

import type { Review, Version } from '../../contracts/reviews/reviews.ts';

/** The versions that changed the files since the author last made or accepted one, newest first. */
function unacceptedChanges({ versions, author, accepted }: Review): Version[] {
  const known = accepted?.user === author ? accepted.version : 0;
  const changes = versions
    .filter(({ difference }, index) => index >= known && (index === 0 || difference === 1))
    .reverse();
  const own = changes.findIndex(({ user }) => user === author);
  return own === -1 ? changes : changes.slice(0, own);
}

/**
 * The people who made the latest change to the files, whoever saved it, unless the author made or
 * accepted it. A program's change on top takes nobody off the list, since anyone can ask for one.
 */
export function unacceptedWriters(review: Review, programs: ReadonlySet<string>): string[] {
  const peopleBehind = ({ user, writers = [] }: Version): string[] =>
    [user, ...writers].filter((id) => !programs.has(id));
  return (
    unacceptedChanges(review)
      .map(peopleBehind)
      .find((people) => people.length > 0) ?? []
  );
}

/** An author accepts by voting up, approving or committing. For anyone else nothing changes. */
export function withAcceptance(review: Review, user: string): Review {
  if (user !== review.author || unacceptedChanges(review).length === 0) return review;
  return { ...review, accepted: { user, version: review.versions.length } };
}
