import { z } from 'zod';
import { RunStatus } from '../automation/test-runs.ts';
import { Time } from '../primitives.ts';

/** The status of a review's parent. Rejected, archived or erased is `abandoned`. */
export const ParentStatus = z.enum(['open', 'committed', 'abandoned']);
export type ParentStatus = z.infer<typeof ParentStatus>;

/**
 * The review is behind its branch or parent. `files` names the first of the `count` that conflict.
 */
export const MergeConflicts = z.object({ files: z.array(z.string()), count: z.int() });
export type MergeConflicts = z.infer<typeof MergeConflicts>;

/** What a requirement asks for, and how far the review has come with it. */
export const Condition = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['draft', 'revision', 'approval']) }),
  // It does not name the parent, which the viewer may not be allowed to see.
  z.object({ kind: z.literal('parent'), status: ParentStatus }),
  // `branch` is null for a conflict with the parent.
  MergeConflicts.extend({ kind: z.literal('conflict'), branch: z.string().nullable() }),
  z.object({ kind: z.enum(['tasks', 'threads']), count: z.int() }),
  // With `inQueue`, the status is that of the commit queue's run, and Commit is the way to meet it.
  z.object({
    kind: z.literal('test'),
    title: z.string(),
    status: RunStatus,
    inQueue: z.literal(true).optional(),
  }),
  z.object({ kind: z.literal('reviewer'), user: z.string() }),
  // Their down vote blocks under a branch rule, or was cast while they were required.
  z.object({ kind: z.literal('objection'), user: z.string() }),
  z.object({ kind: z.literal('allOfGroup'), group: z.string(), missing: z.array(z.string()) }),
  z.object({ kind: z.literal('oneOfGroup'), group: z.string(), against: z.array(z.string()) }),
  // `place` is "Project: Branch", or null if the viewer may not know of the project.
  z.object({
    kind: z.literal('upVotes'),
    place: z.string().nullable(),
    minimum: z.int(),
    missing: z.int(),
  }),
  // `unaccepted` made the latest change and approved. That counts once the author accepts it.
  z.object({
    kind: z.literal('approvals'),
    minimum: z.int(),
    missing: z.int(),
    unaccepted: z.string().nullable(),
  }),
  z.object({
    kind: z.literal('owners'),
    owners: z.array(z.string()),
    path: z.string(),
    count: z.int(),
    unaccepted: z.string().nullable(),
  }),
  z.object({
    kind: z.literal('moderator'),
    project: z.string().nullable(),
    /** Only where each branch needs its own approval. */
    place: z.string().nullable(),
    moderators: z.array(z.string()),
  }),
]);
export type Condition = z.infer<typeof Condition>;

/** Why nobody can meet a requirement, and what to change so that someone can. */
export const DeadEnd = z.object({
  cause: z.enum(['disabled', 'noAccess', 'tooFew']),
  wayOut: z.enum(['author', 'reviewers', 'defaultReviewers', 'minimum', 'moderators', 'owners']),
});
export type DeadEnd = z.infer<typeof DeadEnd>;

/** One thing that a review needs before its commit. */
export const ReviewRequirement = z.object({
  kind: z.string(),
  met: z.boolean(),
  /** In English, with the way out if nobody can meet it. */
  text: z.string(),
  condition: Condition,
  deadEnd: DeadEnd.nullable(),
});
export type ReviewRequirement = z.infer<typeof ReviewRequirement>;

export const TurnReason = z.enum([
  'asked',
  'askedAgain',
  'mentioned',
  'replied',
  'commented',
  'votedUp',
  'votedDown',
  'needsRevision',
  'approved',
  'testFailed',
  'commitFailed',
  'conflict',
  'handedOver',
  'voteNeeded',
  'approvalNeeded',
  'byHand',
]);
export type TurnReason = z.infer<typeof TurnReason>;

/** Someone who is expected to act on a review: why, because of whom, and since when. */
export const Turn = z.object({
  user: z.string(),
  reason: TurnReason,
  by: z.string().nullable(),
  since: Time,
});
export type Turn = z.infer<typeof Turn>;

/** Someone whose vote or approval a requirement waits for. */
export const Awaited = z.object({
  user: z.string(),
  reason: TurnReason.extract(['voteNeeded', 'approvalNeeded']),
});
export type Awaited = z.infer<typeof Awaited>;

/** `user` had scheduled a commit, and an act of `by` cancelled it. */
export const CalledOff = z.object({
  user: z.string(),
  by: z.string().nullable(),
  time: Time,
  reason: z.enum(['versionAdded', 'moved', 'commitFailed', 'byHand', 'changed']),
});
export type CalledOff = z.infer<typeof CalledOff>;
