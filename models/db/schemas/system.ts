import type { StoredEvent } from '../../contracts/events.ts';
import { DAY } from '../../rules/durations.ts';
import type {
  Counter,
  FailedTask,
  Installation,
  Lease,
  PresenceRecord,
  RequestRecord,
  Tally,
  Task,
} from '../records.ts';
import { collection, Mixed, SPARSE, UNIQUE } from './collection.ts';

export const systemSchemas = {
  installation: collection<Installation>({
    id: String,
    setupToken: String,
    requireLogin: Boolean,
    accountsRevision: Number,
    directoryRevision: String,
    settings: Mixed,
  }),

  // Events are read as they are written. Nothing is rebuilt from them, so they can expire.
  events: collection<StoredEvent>(
    { type: { type: String }, data: Mixed, actor: String, requestKey: String, at: Date },
    [{ at: 1 }, { expireAfterSeconds: DAY }],
    // These find the copies of a comment that is being erased.
    [{ 'data.comment.id': 1 }, SPARSE],
    [{ 'data.draft.topic': 1 }, SPARSE],
    [{ 'data.activity.details.comment': 1 }, SPARSE],
    [
      { 'data.review.id': 1 },
      { partialFilterExpression: { 'data.cause.text': { $exists: true } } },
    ],
  ),

  requests: collection<RequestRecord>(
    { id: String, fingerprint: String, result: Mixed, at: Date },
    [{ id: 1 }, UNIQUE],
    [{ at: 1 }, { expireAfterSeconds: 7 * DAY }],
    [{ 'result.topic': 1, 'result.id': 1 }, SPARSE],
    [{ 'result.draft.topic': 1 }, SPARSE],
    [{ 'result.published': 1 }, SPARSE],
  ),

  tasks: collection<Task>(
    {
      id: String,
      type: { type: String },
      payload: Mixed,
      actor: String,
      due: Date,
      attempts: Number,
      taken: Date,
      reason: String,
    },
    [{ id: 1 }, UNIQUE],
    [{ type: 1, due: 1 }],
    [{ due: 1 }],
  ),

  failedTasks: collection<FailedTask>(
    {
      id: String,
      type: { type: String },
      payload: Mixed,
      actor: String,
      attempts: Number,
      review: Number,
      reason: String,
      failed: Date,
    },
    [{ id: 1 }, UNIQUE],
    [{ failed: 1 }, { expireAfterSeconds: 7 * DAY }],
  ),

  presence: collection<PresenceRecord>(
    {
      _id: String,
      room: String,
      user: String,
      file: String,
      typing: Mixed,
      changed: Date,
      expires: Date,
    },
    [{ room: 1 }],
    [{ expires: 1 }],
  ),

  leases: collection<Lease>({ id: String, holder: String, until: Date }, [{ id: 1 }, UNIQUE]),

  tallies: collection<Tally>(
    { id: String, count: Number, until: Date },
    [{ id: 1 }, UNIQUE],
    [{ until: 1 }, { expireAfterSeconds: 0 }],
  ),

  counters: collection<Counter>({ id: String, value: Number }, [{ id: 1 }, UNIQUE]),
};
