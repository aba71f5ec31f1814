import { isDeepStrictEqual } from 'node:util';
import type { QueueEntry } from '../../../../models/contracts/landing/queue.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import type { StoredEntry } from '../../../../models/db/schemas/landing.ts';
import type { BranchRef } from '../../../../models/rules/repositories/depot-path.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { transact } from '../../../core/transact.ts';
import { enqueueOnce } from '../../../queue/tasks.ts';

declare module '../../../../models/db/records.ts' {
  interface TaskPayloads {
    'queue.advance': BranchRef;
  }
}

/** A branch's entries in the order of landing, with those that have left. */
export function entriesOf({ db }: Context, { depot, branch }: BranchRef): Promise<StoredEntry[]> {
  return db.queueEntries.find({ depot, branch }, { sort: { order: 1 } });
}

export function entryOf({ db }: Context, review: number): Promise<StoredEntry | null> {
  return db.queueEntries.findOne({ review, hasLeft: false });
}

export function withoutInternals(stored: StoredEntry): QueueEntry {
  const { request: _request, candidates: _candidates, hasLeft: _hasLeft, ...entry } = stored;
  return entry;
}

export function announce(tx: Transaction, stored: StoredEntry, review: Review): Promise<void> {
  const type = stored.hasLeft ? 'queueEntry.removed' : 'queueEntry.updated';
  return tx.record({ type, data: { entry: withoutInternals(stored), review } });
}

/** Does nothing if the entry has left meanwhile. */
export async function changeEntry(
  tx: Transaction,
  id: number,
  $set: Partial<StoredEntry>,
): Promise<void> {
  const entry = await tx.db.queueEntries.update({ id, hasLeft: false }, { $set });
  const review = entry && (await tx.db.reviews.findOne({ id: entry.review }));
  if (review) await announce(tx, entry, review);
}

export type Progress = Pick<QueueEntry, 'state' | 'commit' | 'runs' | 'expectedSeconds' | 'outage'>;

export async function saveProgress(
  ctx: Context,
  entry: StoredEntry,
  progress: Partial<Progress>,
): Promise<void> {
  if (isDeepStrictEqual({ ...entry, ...progress }, entry)) return;
  await transact(ctx, (tx) => changeEntry(tx, entry.id, progress));
}

/** Tells a branch's entries why they stand still or, with null, that they no longer do. */
export async function noteOutage(
  ctx: Context,
  place: BranchRef,
  outage: string | null,
): Promise<void> {
  for (const entry of await entriesOf(ctx, place)) {
    if (!entry.hasLeft && (entry.outage ?? null) !== outage)
      await saveProgress(ctx, entry, { outage });
  }
}

/** Has a branch's queue looked at again. At most one such task waits, however often it is asked. */
export function planAdvance(tx: Transaction, { depot, branch }: BranchRef): Promise<string> {
  return enqueueOnce(tx, 'queue.advance', { depot, branch });
}
