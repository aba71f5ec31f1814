import { z } from 'zod';
import { TestStatus } from '../automation/test-runs.ts';
import { FixChoice } from '../jobs/jobs.ts';
import { VoteChoice } from './reviews.ts';

/** What was typed with a move, and the uploads that go with it. */
const Typed = { text: z.string(), attachments: z.array(z.int()).optional() };

/** Why a review changed. */
export const ReviewCause = z.discriminatedUnion('kind', [
  /** `passes` are the ids of the test runs that passed on the very tree that landed. */
  z.object({ kind: z.literal('committed'), fixes: FixChoice, passes: z.array(z.int()).optional() }),
  z.object({ kind: z.literal('voted'), vote: VoteChoice }),
  z.object({ kind: z.literal('moved'), ...Typed }),
  /** One approval of several, which leaves the state as it is. */
  z.object({ kind: z.literal('moderatorApproved'), ...Typed }),
  /** `answered` wrote earlier in the thread. */
  z.object({
    kind: z.literal('commented'),
    answered: z.array(z.string()),
    mentioned: z.array(z.string()),
  }),
  /** `mentioned` are the users and groups that the description names only now. */
  z.object({ kind: z.literal('described'), mentioned: z.array(z.string()) }),
  z.object({ kind: z.literal('reviewersEdited'), removed: z.array(z.string()) }),
  z.object({ kind: z.literal('objectionDismissed'), user: z.string(), reason: z.string() }),
  /** `left` is the stack that it is no longer in. */
  z.object({ kind: z.literal('restacked'), left: z.string().nullable() }),
  z.object({
    kind: z.literal('tested'),
    /** Set if one run has a new status. */
    news: z.object({ title: z.string(), status: TestStatus, byHand: z.boolean() }).nullable(),
    /** The review's `testsFailing` has changed. */
    turned: z.boolean(),
  }),
  z.object({
    kind: z.enum([
      'versionAdded',
      'recounted',
      'deployed',
      'autoApproved',
      'scheduled',
      'drifted',
      'commitStarted',
      'queued',
      'commitFailed',
      'jobsEdited',
      'joined',
      'left',
      'madeRequired',
      'madeOptional',
      'muted',
      'unmuted',
      'authorChanged',
      'drafted',
      'readied',
      'labelled',
      'turnChanged',
      'projectsRefreshed',
      'privacyChanged',
      'rechecked',
    ]),
  }),
]);
export type ReviewCause = z.infer<typeof ReviewCause>;
