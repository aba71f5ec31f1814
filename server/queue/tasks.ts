import { randomUUID } from 'node:crypto';
import type { Task, TaskPayloads, TaskType } from '../../models/db/records.ts';
import type { Context, Transaction } from '../core/context.ts';

export interface TaskHandler<Type extends TaskType> {
  /** May run again after a crash. A refusal is final; an outage or a fault is tried again. */
  run(ctx: Context, payload: TaskPayloads[Type], stopping: AbortSignal): Promise<void>;
  /** Shows the people concerned that the task has failed for good. */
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
  tx.afterCommit(() => tx.app.queue.wake());
  return id;
}
