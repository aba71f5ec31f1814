import type { Participant, Review, ReviewTab, Version } from '../../contracts/reviews/reviews.ts';

/** The fields that each new version resets. */
const UNTESTED = { testRuns: [], queueFailures: [], deployment: null, commitWhenReady: null };

/** An approved review stays open until it is committed. */
export function tabOf({ state, pending }: Pick<Review, 'state' | 'pending'>): ReviewTab {
  if (state === 'approved') return pending ? 'opened' : 'closed';
  return state === 'needsReview' || state === 'needsRevision' ? 'opened' : 'closed';
}

export function headVersion<V extends Version>(review: { versions: readonly V[] }): V {
  const head = review.versions.at(-1);
  if (!head) throw new Error('A review has at least one version.');
  return head;
}

/** The number of the last version that is not the record of a commit, which brings nothing to read. */
export function lastVersionToRead({ versions }: { versions: readonly Version[] }): number {
  return versions.findLastIndex(({ via }) => via !== 'commit') + 1 || versions.length;
}

export function isCommitting(review: Review): boolean {
  return review.commitStatus?.status === 'Committing';
}

export function isQueued({ commitStatus }: Review): boolean {
  return commitStatus?.queued === true;
}

/** Its commit is being made right now. One that only waits in the queue can still be changed. */
export function isLanding(review: Review): boolean {
  return isCommitting(review) && !isQueued(review);
}

export function newParticipant(id: string): Participant {
  return { id, required: false, vote: null, notificationsDisabled: false };
}

export function withParticipant(review: Review, id: string): Review {
  if (review.participants.some((participant) => participant.id === id)) return review;
  const participants = [...review.participants, newParticipant(id)];
  return { ...review, participants, volunteers: [...(review.volunteers ?? []), id] };
}

/** Changes how someone takes part. They join the review if they have not yet. */
export function withParticipation(
  review: Review,
  id: string,
  change: Partial<Omit<Participant, 'id'>>,
): Review {
  const joined = withParticipant(review, id);
  const participants = joined.participants.map((participant) =>
    participant.id === id ? { ...participant, ...change } : participant,
  );
  return { ...joined, participants };
}

export type NewVersion = Omit<Version, 'difference'>;

export function newReview(
  basics: Pick<Review, 'id' | 'depot' | 'branch' | 'source' | 'author' | 'description' | 'draft'>,
  version: NewVersion,
): Review {
  const review: Review = {
    ...basics,
    state: 'needsReview',
    pending: version.pending,
    versions: [{ ...version, difference: 1 }],
    projects: [],
    participants: [newParticipant(basics.author)],
    approvals: [],
    turns: [],
    stack: null,
    parent: null,
    drift: null,
    checked: null,
    ...UNTESTED,
    testsFailing: false,
    commitStatus: null,
    comments: { open: 0, archived: 0, openTasks: 0, unresolved: 0 },
    created: version.time,
    updated: version.time,
    revision: 1,
  };
  return withParticipant(review, version.user);
}

export function hasSameSum(previous: NewVersion, next: NewVersion): boolean {
  return next.rebased || next.digest === previous.digest;
}

/**
 * Adds a version. An approval covers the files it was given for, so other files undo it.
 * A clean rebase does not, and another target branch always does.
 */
export function withVersion(review: Review, version: NewVersion, unapprove: boolean): Review {
  const isMoved = version.via === 'retarget';
  const differs = isMoved || version.commitsChanged || !hasSameSum(headVersion(review), version);
  const losesApproval = (isMoved || (unapprove && differs)) && review.state === 'approved';
  const keepsPlace = isQueued(review) && version.via === 'update' && version.rebased && !differs;
  return {
    ...withParticipant(review, version.user),
    state: losesApproval ? 'needsReview' : review.state,
    approvals: isMoved ? [] : review.approvals,
    pending: version.pending,
    draft: review.draft && version.pending,
    versions: [...review.versions, { ...version, difference: differs ? 1 : 0 }],
    drift: null,
    checked: null,
    ...UNTESTED,
    commitWhenReady: keepsPlace ? review.commitWhenReady : null,
    // A commit under way notices the new version itself, and fails.
    commitStatus: isCommitting(review) ? review.commitStatus : null,
    updated: version.time,
  };
}

/** Records that the head version reached the branch as `version`. */
export function withCommit(review: Review, version: NewVersion): Review {
  const bypass = isCommitting(review) && review.commitStatus?.bypass;
  return {
    ...withParticipant(review, version.user),
    pending: false,
    draft: false,
    drift: null,
    ...UNTESTED,
    // What a merge takes in from the branch is no change to the review, so votes stay fresh.
    versions: [...review.versions, { ...version, difference: 0 }],
    commitStatus: {
      status: 'Committed',
      committer: version.user,
      start: isCommitting(review) ? (review.commitStatus?.start ?? version.time) : version.time,
      end: version.time,
      change: version.change,
      ...(bypass && { bypass }),
    },
    updated: version.time,
  };
}
