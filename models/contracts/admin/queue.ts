import { z } from 'zod';
import { blankable, type CallTable, event, Flag, Nothing, Time } from '../primitives.ts';

/** A disk that has less than `below` bytes free. A full one takes no pushes or uploads. */
export const Shortage = z.object({
  disk: z.enum(['data', 'database']),
  isFull: z.boolean(),
  below: z.number(),
});
export type Shortage = z.infer<typeof Shortage>;

/** Of all processes on the database together. */
export const QueueStatus = z.object({
  workers: z.int(),
  maxWorkers: z.int(),
  /** Why Git's receive hook does not reach the server, or null if it does. */
  pingError: z.string().nullable(),
  /** Left out while the disks have room. */
  shortage: Shortage.optional(),
});
export type QueueStatus = z.infer<typeof QueueStatus>;

/** It never holds the payload, which can be a secret or private text. */
export const TaskView = z.object({
  id: z.string(),
  type: z.string(),
  state: z.enum(['running', 'waiting', 'planned', 'failed']),
  /** When it began, is due, or failed. */
  time: Time,
  attempts: z.int(),
  review: z.int().nullable(),
  /** The test or the webhook that it failed to call. */
  subject: z.string().optional(),
  /** Why its last attempt failed. */
  reason: z.string().nullable(),
  canRetry: z.boolean(),
});
export type TaskView = z.infer<typeof TaskView>;

/** Each list holds the first hundred of its count. */
export const TaskLists = z.object({
  currentTasks: z.array(TaskView),
  futureTasks: z.array(TaskView),
  failedTasks: z.array(TaskView),
  counts: z.object({ currentTasks: z.int(), futureTasks: z.int(), failedTasks: z.int() }),
});
export type TaskLists = z.infer<typeof TaskLists>;

/** Each mark changes whenever its data should be fetched again. */
export const Marks = z.object({
  tasks: z.string(),
  log: z.string(),
  /** The processes, the settings and the caches. */
  state: z.string(),
});
export type Marks = z.infer<typeof Marks>;

export const queueEvents = [
  event('queue.updated', { status: QueueStatus }),
  event('marks.changed', { marks: Marks }),
] as const;

declare module '../rooms.ts' {
  interface Snapshots {
    health: { status: QueueStatus };
  }
}

const Status = z.object({ status: QueueStatus });
const TaskParams = z.object({ id: z.string() });

export const queueCalls = {
  'GET /queue': { summary: 'Count the workers, and tell whether Git hooks work', reply: Status },
  'POST /queue/ping': { summary: "Try Git's receive hook now", reply: Status },
  'POST /queue/workers': {
    summary: 'Start a worker, or one that retires when no task is due',
    body: z.object({ untilEmpty: blankable(Flag) }),
    reply: Status,
  },
  'DELETE /queue/workers': { summary: 'Retire a worker after its present task', reply: Status },
  'GET /queue/tasks': { summary: 'List current, future and failed tasks', reply: TaskLists },
  'POST /queue/failed/:id/retry': {
    summary: 'Queue a failed task again',
    params: TaskParams,
    reply: Nothing,
  },
  'DELETE /queue/failed/:id': {
    summary: 'Dismiss a failed task',
    params: TaskParams,
    reply: Nothing,
  },
} satisfies CallTable;
