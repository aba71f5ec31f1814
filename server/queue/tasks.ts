import { randomUUID } from 'node:crypto';
import type { Tables } from '../../models/db/database.ts';
import type { TaskPayloads, TaskType } from '../../models/db/records.ts';
import type { Task } from '../../models/db/schemas/system.ts';
import type { Context, Transaction } from '../core/context.ts';
import type { Claim } from '../core/fair-turns.ts';
import type { TurnKind } from '../core/turns.ts';

/** Each lane has its own workers, so that slow tasks delay only those of their kind. */
export const LANES = ['own', 'mail', 'commitQueues', 'care'] as const;
export type Lane = (typeof LANES)[number];

/** What a task is about, as administrators are told. It is as private as its review. */
export interface Subject {
  review: number | null;
  subject?: string;
}

export interface TaskHandler<Type extends TaskType> {
  /** `own`, unless given. */
  lane?: Lane;
  /** In place of a lane, for tasks that are bounded for each user and destination. */
  turns?: {
    kind: TurnKind;
    claim(ctx: Context, payload: TaskPayloads[Type]): Promise<Omit<Claim, 'user'>>;
  };
  /** The most attempts in all. The default is five. */
  attempts?: number;
  /** A refusal is an ordinary answer, which `giveUp` passes on. Administrators are not told. */
  expectsRefusals?: true;
  /** For a payload that does not name its review, or says too little. */
  describe?(ctx: Context, payload: TaskPayloads[Type]): Promise<Subject | null>;
  /** May run again after a crash. A refusal is final, and any other error is retried. */
  run(ctx: Context, payload: TaskPayloads[Type], stopping: AbortSignal): Promise<void>;
  /**
   * Called after the last attempt fails, to tell the users. They restart it, and the queue does
   * not.
   */
  giveUp?(ctx: Context, payload: TaskPayloads[Type], reason: string): Promise<void>;
}

export type TaskHandlers = { [Type in TaskType]: TaskHandler<Type> };

/** Stores a task with the command that calls for it, and returns its id. */
export async function enqueue<Type extends TaskType>(
  tx: Transaction,
  type: Type,
  payload: TaskPayloads[Type],
  { actor = tx.actor.id, due = new Date() }: Partial<Pick<Task, 'actor' | 'due'>> = {},
): Promise<string> {
  const id = randomUUID();
  const askedBy = actor ?? tx.actor.id;
  await tx.db.tasks.insert({ id, type, payload, actor, askedBy, due, firstDue: due, attempts: 0 });
  tx.afterCommit(() => tx.app.queue.wake(type));
  return id;
}

/** Stores a task for the system, unless the same one is waiting to start. Returns its id. */
export async function enqueueOnce<Type extends TaskType>(
  tx: Transaction,
  type: Type,
  payload: TaskPayloads[Type],
): Promise<string> {
  const key = JSON.stringify([type, payload]);
  const planned = plannedOnce.get(tx.db) ?? new Map<string, string>();
  const id = planned.get(key) ?? (await joinOrEnqueue(tx, type, payload));
  plannedOnce.set(tx.db, planned.set(key, id));
  return id;
}

/** The tasks that each transaction has asked for. A large push asks for the same one many times. */
const plannedOnce = new WeakMap<Tables, Map<string, string>>();

async function joinOrEnqueue<Type extends TaskType>(
  tx: Transaction,
  type: Type,
  payload: TaskPayloads[Type],
): Promise<string> {
  // The write makes a worker wait for this transaction before it can start the task.
  const waiting = await tx.db.tasks.update(
    { type, payload, attempts: 0 },
    { $set: { due: new Date() } },
  );
  if (!waiting) return enqueue(tx, type, payload, { actor: null });
  tx.afterCommit(() => tx.app.queue.wake(type));
  return waiting.id;
}
