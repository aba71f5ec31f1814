// The collections of the infrastructure, which belong to no area.
import { z } from 'zod';
import type { NotifyMode } from '../../contracts/comments/comments.ts';
import { DomainEvent } from '../../contracts/events.ts';
import { PresenceState, ViewReport } from '../../contracts/reviews/presence.ts';
import { DAY } from '../../rules/durations.ts';
import type { TaskPayloads, TaskType } from '../records.ts';
import { collection, hotCollection, SPARSE, UNIQUE } from './collection.ts';

/** The settings that all processes of one installation share. */
const SharedSettings = z.object({
  /** Grows with each choice and each reload. */
  revision: z.int(),
  /** Grows when every process is to read `waggle.json` again. */
  reloads: z.int(),
  /** The value of `mail.smtp_url` is encrypted, since it holds the password. */
  chosen: z.array(z.object({ key: z.string(), value: z.unknown() })),
});
export type SharedSettings = z.infer<typeof SharedSettings>;

/** The one document that describes this installation. */
const Installation = z.object({
  /** Also written into the data folder, so that a folder and a database cannot be mixed up. */
  id: z.string(),
  /** Guards the set-up page. Null once there is an administrator. */
  setupToken: z.string().nullable(),
  requireLogin: z.boolean(),
  /** What cached entries are checked against, by scope. One that has never changed is absent. */
  revisions: z.record(z.string(), z.string()).optional(),
  /** Present once an administrator has chosen or reloaded settings. */
  settings: SharedSettings.optional(),
});
export type Installation = z.infer<typeof Installation>;

/** What a row holds copies of, so that erasing one of them finds it. */
const Topics = z.array(z.string());

const EventRecord = DomainEvent.and(
  z.object({
    actor: z.string().nullable(),
    requestKey: z.string().nullable(),
    topics: Topics,
    at: z.date(),
  }),
);

/** One transaction's events, until they are projected. It has copies, since events expire. */
const Unprojected = z.object({
  id: z.string(),
  events: z.array(DomainEvent),
  actor: z.string().nullable(),
  notify: z.custom<NotifyMode>().optional(),
  topics: Topics,
  at: z.date(),
  /** When to project them. It is `at`, unless that has failed. */
  due: z.date(),
  failures: z.int(),
});
export type Unprojected = z.infer<typeof Unprojected>;

/** The outcome of a request that came with an `Idempotency-Key`. */
const RequestRecord = z.object({
  id: z.string(),
  /** A hash of the request, to notice a key that is used for two different ones. */
  fingerprint: z.string(),
  result: z.unknown(),
  topics: Topics,
  at: z.date(),
});

const TaskRecord = z.object({
  id: z.string(),
  type: z.custom<TaskType>(),
  payload: z.custom<TaskPayloads[TaskType]>(),
  /** The user it runs as. */
  actor: z.string().nullable(),
  /** Whose turn it uses: its actor's, or else that of the user whose command stored it. */
  askedBy: z.string().nullable().optional(),
  /** When it was first due. A task that has to wait for its turn keeps that place. */
  firstDue: z.date().optional(),
  /** The destination and subject that it was last found to need a turn at. */
  waitsFor: z.array(z.string()).optional(),
  /** When a worker may next take it. The worker that runs it keeps extending this. */
  due: z.date(),
  attempts: z.int(),
  /** When the attempt that is under way began. */
  taken: z.date().optional(),
  /** Why the last attempt failed. */
  reason: z.string().optional(),
});

export interface Task<Type extends TaskType = TaskType> extends z.infer<typeof TaskRecord> {
  type: Type;
  payload: TaskPayloads[Type];
}

const FailedTask = TaskRecord.pick({ id: true, type: true, actor: true, attempts: true }).extend({
  /** Null if it cannot be retried. */
  payload: TaskRecord.shape.payload.nullable(),
  review: z.int().nullable(),
  subject: z.string().optional(),
  reason: z.string(),
  failed: z.date(),
});
export type FailedTask = z.infer<typeof FailedTask>;

/**
 * One window in one room. `_id` is `<room> <socket>`, so that even a deletion names its room. While
 * it presents it has a second row, the only kind with `presenting`, whose `_id` ends in that word.
 */
const PresenceRecord = PresenceState.extend({
  _id: z.string(),
  room: z.string(),
  user: z.string(),
  changed: z.date(),
  expires: z.date(),
});
export type PresenceRecord = z.infer<typeof PresenceRecord>;

/** The last view that a window has sent to its followers. `_id` is `<room> <socket>`. */
const ViewRecord = ViewReport.extend({
  _id: z.string(),
  user: z.string(),
  process: z.string(),
  expires: z.date(),
});
export type ViewRecord = z.infer<typeof ViewRecord>;

/** The users who are online through one process, whose id is `_id`. */
const OnlineRecord = z.object({ _id: z.string(), users: z.array(z.string()), expires: z.date() });
export type OnlineRecord = z.infer<typeof OnlineRecord>;

const Lease = z.object({ id: z.string(), holder: z.string(), until: z.date() });

/** A row of `rate-limiter-flexible`, which reads and writes these itself. */
const RateLimit = z.object({ key: z.string(), points: z.int(), expire: z.date() });

const Counter = z.object({ id: z.string(), value: z.int() });

export const systemSchemas = {
  installation: hotCollection(Installation),

  // Events are read as they are written. Nothing is rebuilt from them, so they can expire.
  events: hotCollection(EventRecord, [{ at: 1 }, { expireAfterSeconds: DAY }], [{ topics: 1 }]),

  unprojected: hotCollection(Unprojected, [{ id: 1 }, UNIQUE], [{ due: 1 }], [{ topics: 1 }]),

  requests: hotCollection(
    RequestRecord,
    [{ id: 1 }, UNIQUE],
    [{ at: 1 }, { expireAfterSeconds: 7 * DAY }],
    [{ topics: 1 }],
  ),

  tasks: hotCollection(TaskRecord, [{ id: 1 }, UNIQUE], [{ type: 1, due: 1 }], [{ due: 1 }]),

  failedTasks: collection(
    FailedTask,
    [{ id: 1 }, UNIQUE],
    [{ failed: 1 }, { expireAfterSeconds: 7 * DAY }],
  ),

  presence: hotCollection(
    PresenceRecord,
    [{ room: 1 }],
    [{ expires: 1 }],
    [{ presenting: 1 }, SPARSE],
  ),

  leaderViews: hotCollection(ViewRecord, [{ expires: 1 }, { expireAfterSeconds: 0 }]),

  online: hotCollection(OnlineRecord, [{ expires: 1 }, { expireAfterSeconds: 0 }]),

  leases: collection(Lease, [{ id: 1 }, UNIQUE]),

  rateLimits: collection(
    RateLimit,
    [{ key: 1 }, UNIQUE],
    [{ expire: 1 }, { expireAfterSeconds: 0 }],
  ),

  counters: hotCollection(Counter, [{ id: 1 }, UNIQUE]),
};
