import { z } from 'zod';
import { Time } from './primitives.ts';

/** Something that stands between a review and its commit. */
export const Blocker = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['draft', 'revision', 'approval']) }),
  z.object({ kind: z.literal('tasks'), count: z.int() }),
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
  'commitFailed',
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
