import { z } from 'zod';
import { TestedCandidate, TestRun, TestRunView } from '../automation/test-runs.ts';
import { type CallTable, event, IdParams, Time } from '../primitives.ts';
import { DepotParams } from '../repositories/depots.ts';
import { Review } from '../reviews/reviews.ts';

/**
 * An entry that is `failing` or `conflicting` is removed only once nothing is ahead of it, since
 * the cause may be another entry. Meanwhile those behind it are tested without it.
 */
export const EntryState = z.enum(['waiting', 'testing', 'passed', 'failing', 'conflicting']);
export type EntryState = z.infer<typeof EntryState>;

/** A review in the commit queue of its branch. */
export const QueueEntry = z.object({
  id: z.int(),
  depot: z.string(),
  branch: z.string(),
  review: z.int(),
  /** The lowest lands first. */
  order: z.int(),
  committer: z.string(),
  since: Time,
  state: EntryState,
  /** What the branch will move to, once it is built. */
  commit: z.string().nullable(),
  /** For each test that has one, the run that decides it. */
  runs: z.array(TestRun),
  /** How long its slowest test last took. Null if none has ever passed. */
  expectedSeconds: z.int().nullable(),
  /** Why its branch's queue stands still, such as a mirror's upstream that is down. */
  outage: z.string().nullish(),
});
export type QueueEntry = z.infer<typeof QueueEntry>;

export const QueueEntryView = QueueEntry.omit({ depot: true, runs: true }).extend({
  title: z.string(),
  author: z.string(),
  runs: z.array(TestRunView),
  canRemove: z.boolean(),
  canMoveToFront: z.boolean(),
});
export type QueueEntryView = z.infer<typeof QueueEntryView>;

/** By branch, and then in the order of landing. */
const Entries = z.object({ entries: z.array(QueueEntryView) });

declare module '../rooms.ts' {
  interface Snapshots {
    queue: z.infer<typeof Entries>;
  }
}

/** The review decides who sees its entry. */
const EntryOfReview = { entry: QueueEntry, review: Review };

export const commitQueueEvents = [
  event('queueEntry.updated', EntryOfReview),
  event('queueEntry.removed', EntryOfReview),
  /** A candidate needs a run of each of these tests. */
  event('candidate.untested', {
    review: z.int(),
    version: z.int(),
    candidate: TestedCandidate,
    tests: z.array(
      TestRun.pick({ test: true, title: true, scope: true, per: true, isRetry: true }),
    ),
  }),
] as const;

export const commitQueueLiveEvents = [
  event('queueEntry.updated', { entry: QueueEntryView }),
  event('queueEntry.removed', { id: z.int() }),
] as const;

export const commitQueueCalls = {
  'GET /depots/:name/queue': {
    summary: "List the reviews that wait in the commit queues of a depot's branches",
    params: DepotParams,
    reply: Entries,
  },
  'POST /reviews/:id/queue/front': {
    summary: 'Move a queued review, with the queued reviews beneath it, to the front',
    internal: true,
    params: IdParams,
    reply: Entries,
  },
} satisfies CallTable;
