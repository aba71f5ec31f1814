import type { Filter } from 'mongodb';
import type { Task } from '../../models/db/schemas/system.ts';
import { inMilliseconds } from '../core/clock.ts';
import type { App } from '../core/context.ts';
import { LEASE_MS } from '../core/lease.ts';

/** Leases the matching task that has been due longest. */
export function take({ database }: App, filter: Filter<Task>): Promise<Task | null> {
  return database.tables.tasks.update(
    { ...filter, due: { $lte: new Date() } },
    { $set: { due: inMilliseconds(LEASE_MS), taken: new Date() }, $inc: { attempts: 1 } },
    // If a crash loses this write, the task is due again, as it would be anyway.
    { sort: { due: 1 }, unjournaled: true },
  );
}

/** Undoes `take`. */
export async function putBack(
  { database }: App,
  { id, attempts, firstDue }: Task,
  notes: Partial<Task> = {},
): Promise<void> {
  await database.tables.tasks.update(
    { id, attempts },
    {
      $set: { ...notes, due: firstDue ?? new Date() },
      $unset: { taken: '' },
      $inc: { attempts: -1 },
    },
    { unjournaled: true },
  );
}
