import type { Review, Vote, VoteChoice, VoteView } from '../../contracts/reviews/reviews.ts';
import { withParticipation } from './reviews.ts';

/** A vote stops counting once a later version changes the files. */
export function isStale(review: Review, vote: Pick<Vote, 'version'>): boolean {
  return review.versions.slice(vote.version).some((version) => version.difference === 1);
}

export function voteOf(review: Review, user: string): VoteView | null {
  const vote = review.participants.find((participant) => participant.id === user)?.vote;
  return vote ? { ...vote, isStale: isStale(review, vote) } : null;
}

/** Who has a vote of this value that still counts. */
export function votersOf(review: Review, value: Vote['value']): string[] {
  return review.participants
    .filter(({ vote }) => vote?.value === value && !isStale(review, vote))
    .map((participant) => participant.id);
}

/** Puts a vote on the head version. Returns the same review if that changes nothing. */
export function withVote(review: Review, user: string, choice: VoteChoice): Review {
  if (user === review.author) return review;

  const vote: Vote | null =
    choice === 'clear'
      ? null
      : { value: choice === 'up' ? 1 : -1, version: review.versions.length };
  const current = voteOf(review, user);
  if (current?.value === vote?.value && current?.version === vote?.version) return review;

  return withParticipation(review, user, { vote });
}
