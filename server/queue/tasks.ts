import { randomUUID } from 'node:crypto';
import type { TaskPayloads, TaskType } from '../../models/db/records.ts';
import type { Task } from '../../models/db/schemas/system.ts';
import type { Context, Transaction } from '../core/context.ts';

/** Each has workers of its own, so that a slow server holds up only what is meant for its kind. */
export const LANES = ['own', 'calls', 'mail', 'mirrors', 'care'] as const;
export type Lane = (typeof LANES)[number];

export interface TaskHandler<Type extends TaskType> {
  /** `own`, unless given. */
  lane?: Lane;
  /** How often it is tried in all. Five times, unless given. */
  attempts?: number;
  /** May run again after a crash. A refusal is final; an outage or a fault is tried again. */
  run(ctx: Context, payload: TaskPayloads[Type], stopping: AbortSignal): Promise<void>;
  /** Shows the people concerned that it has failed for good. They, not the queue, start it anew. */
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
  await tx.db.tasks.insert({ id, type, payload, actor, due, attempts: 0 });
  tx.afterCommit(() => tx.app.queue.wake(type));
  return id;
}

/** Stores a task for the system, unless the same one is waiting to start. Returns its id. */
export async function enqueueOnce<Type extends TaskType>(
  tx: Transaction,
  type: Type,
  payload: TaskPayloads[Type],
): Promise<string> {
  // Writing to the task keeps a worker from starting it before this transaction can be seen.
  const waiting = await tx.db.tasks.update(
    { type, payload, attempts: 0 },
    { $set: { due: new Date() } },
  );
  return waiting?.id ?? enqueue(tx, type, payload, { actor: null });
}
