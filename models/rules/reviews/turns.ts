// Whose turn it is, after Gerrit's attention set. A group has no turn, but a member whose vote is needed has.

import type { Awaited, Turn, TurnReason } from '../../contracts/reviews/readiness.ts';
import type { ReviewCause } from '../../contracts/reviews/review-causes.ts';
import type { Review } from '../../contracts/reviews/reviews.ts';
import { usersIn } from '../people/principals.ts';
import { tabOf } from './reviews.ts';
import { voteOf } from './votes.ts';

/** Who acted, and when. */
export interface Act {
  by: string | null;
  time: number;
}

/** Gives people a turn. Someone who has one keeps its time, and the actor gets none. */
export function calling(
  turns: readonly Turn[],
  users: readonly string[],
  reason: TurnReason,
  { by, time }: Act,
): Turn[] {
  const called = [...new Set(users)].filter(
    (user) => (user !== by || reason === 'byHand') && !turns.some((turn) => turn.user === user),
  );
  return [...turns, ...called.map((user) => ({ user, reason, by, since: time }))];
}

function reviewersIn({ participants, author }: Review): string[] {
  return usersIn(participants.map(({ id }) => id)).filter((id) => id !== author);
}

/** Such a turn lasts only while a requirement waits for its holder, who need not be a reviewer. */
function isOwed({ reason }: Turn): boolean {
  return reason === 'voteNeeded' || reason === 'approvalNeeded';
}

function isAsleep(review: Review): boolean {
  return review.draft || tabOf(review) === 'closed';
}

/** The turns of a review that is new, reopened, no longer a draft, or in another state. */
export function freshTurns(review: Review, reason: 'asked' | 'askedAgain', act: Act): Turn[] {
  if (isAsleep(review)) return [];
  if (review.state === 'needsReview') return calling([], reviewersIn(review), reason, act);
  // An author who approves, or takes their review back, still has to act on it.
  const why = review.state === 'approved' ? 'approved' : 'needsRevision';
  return [{ user: review.author, reason: why, by: act.by, since: act.time }];
}

function afterCause({ turns, author }: Review, cause: ReviewCause, act: Act): Turn[] {
  const done = turns.filter(({ user }) => user !== act.by);
  switch (cause.kind) {
    case 'voted':
      if (cause.vote === 'clear') return turns;
      return calling(done, [author], cause.vote === 'up' ? 'votedUp' : 'votedDown', act);
    case 'moderatorApproved':
      return done;
    case 'commented': {
      const named = calling(done, cause.mentioned, 'mentioned', act);
      return calling(calling(named, cause.answered, 'replied', act), [author], 'commented', act);
    }
    case 'described':
      return calling(turns, usersIn(cause.mentioned), 'mentioned', act);
    case 'tested':
      return cause.news?.status === 'fail'
        ? calling(turns, [author], 'testFailed', { ...act, by: null })
        : turns;
    case 'queued':
      return turns.filter(({ reason }) => reason !== 'approved' && reason !== 'commitFailed');
    case 'commitFailed':
      return calling(turns, [author], 'commitFailed', { ...act, by: null });
    default:
      return turns;
  }
}

/** A conflict gives the author one turn, which ends with the conflict. */
function afterConflicts(turns: Turn[], before: Review, after: Review, { time }: Act): Turn[] {
  if (!after.drift?.count) return turns.filter(({ reason }) => reason !== 'conflict');
  const isKnown = Boolean(before.drift?.count) && !isAsleep(before);
  return isKnown ? turns : calling(turns, [after.author], 'conflict', { by: null, time });
}

/** A version that outdates votes gives their voters a turn, or the review would wait on nobody. */
function afterVersion(before: Review, after: Review, act: Act): Turn[] {
  const outdated = reviewersIn(after).filter(
    (id) => id !== act.by && voteOf(after, id)?.isStale && !voteOf(before, id)?.isStale,
  );
  if (after.state !== 'needsReview' || outdated.length === 0) return after.turns;
  const done = after.turns.filter(({ user }) => user !== act.by);
  return calling(done, outdated, 'askedAgain', act);
}

function afterAct(before: Review, after: Review, cause: ReviewCause, act: Act): Turn[] {
  if (isAsleep(before) || before.state !== after.state) {
    return freshTurns(after, before.draft ? 'asked' : 'askedAgain', act);
  }
  const known = new Set(before.participants.map(({ id }) => id));
  const added = reviewersIn(after).filter((id) => !known.has(id));
  const passed =
    cause.kind === 'versionAdded'
      ? afterVersion(before, after, act)
      : afterCause(after, cause, act);
  const turns = calling(passed, added, 'asked', act);
  return turns.filter(
    (turn) => isOwed(turn) || after.participants.some(({ id }) => id === turn.user),
  );
}

/**
 * Gives a turn to whoever a requirement begins to wait for. They can end it by a comment or by
 * hand, and get it back with the next version. A vote ends it only if nothing more is asked of
 * them.
 */
function afterRequirements(
  turns: Turn[],
  before: Review,
  after: Review,
  cause: ReviewCause,
  act: Act,
): Turn[] {
  const { awaited = [] } = after;
  const isNewVersion = cause.kind === 'versionAdded';
  const wasAsked = ({ user, reason }: Awaited): boolean =>
    before.awaited
      ? before.awaited.some((one) => one.user === user && one.reason === reason)
      : before.turns.some((turn) => turn.user === user);
  const isDue = (one: Awaited): boolean => {
    if (one.user === act.by && cause.kind === 'commented') return false;
    const hasActed = one.user === act.by && cause.kind === 'voted';
    return isNewVersion || hasActed || before.state !== after.state || !wasAsked(one);
  };

  const passesOn = isNewVersion && awaited.length > 0 && after.state === 'needsReview';
  const kept = turns
    .filter(({ user }) => !(passesOn && user === act.by))
    .flatMap((turn) => {
      if (!isOwed(turn)) return [turn];
      const owed = awaited.find(({ user }) => user === turn.user);
      return owed ? [{ ...turn, reason: owed.reason }] : [];
    });
  const called = awaited.filter((one) => isDue(one) && !kept.some(({ user }) => user === one.user));
  return [...kept, ...called.map((one) => ({ ...one, by: null, since: act.time }))];
}

/** Whose turn it is once `before` has become `after`, whose `awaited` is up to date. */
export function turnsAfter(before: Review, after: Review, cause: ReviewCause, act: Act): Turn[] {
  if (isAsleep(after)) return [];
  const turns = afterRequirements(afterAct(before, after, cause, act), before, after, cause, act);
  return afterConflicts(turns, before, after, act);
}
