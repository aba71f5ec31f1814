import { z } from 'zod';
import { RunStatus } from '../automation/test-runs.ts';
import { Time } from '../primitives.ts';

/** How the review that another is built on stands. Rejected, archived or erased is `abandoned`. */
export const ParentStatus = z.enum(['open', 'committed', 'abandoned']);
export type ParentStatus = z.infer<typeof ParentStatus>;

/** What a review is built on has moved on. `files` names the first of the `count` that conflict. */
export const Drift = z.object({ files: z.array(z.string()), count: z.int() });
export type Drift = z.infer<typeof Drift>;

/** Something that stands between a review and its commit. */
export const Blocker = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['draft', 'revision', 'approval']) }),
  // It does not name the parent, which the viewer may not be allowed to see.
  z.object({ kind: z.literal('parent'), status: ParentStatus.exclude(['committed']) }),
  // `branch` is null for a conflict with the parent.
  Drift.extend({ kind: z.literal('conflict'), branch: z.string().nullable() }),
  z.object({ kind: z.literal('tasks'), count: z.int() }),
  z.object({ kind: z.literal('test'), title: z.string(), status: RunStatus.exclude(['pass']) }),
  z.object({ kind: z.literal('reviewer'), user: z.string() }),
  z.object({ kind: z.literal('allOfGroup'), group: z.string(), missing: z.array(z.string()) }),
  z.object({ kind: z.literal('oneOfGroup'), group: z.string(), against: z.array(z.string()) }),
  // `place` is "Project: Branch", or null for a project that the viewer may not know of.
  z.object({ kind: z.literal('upVotes'), place: z.string().nullable(), missing: z.int() }),
  z.object({
    kind: z.literal('moderator'),
    place: z.string().nullable(),
    moderators: z.array(z.string()),
  }),
]);
export type Blocker = z.infer<typeof Blocker>;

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
