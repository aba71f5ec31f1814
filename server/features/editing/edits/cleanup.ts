import type { Seats } from '../../../../models/db/schemas/editing.ts';
import { unindexed } from '../../../../models/db/unindexed.ts';
import { DAY } from '../../../../models/rules/durations.ts';
import { RESTORABLE_SECONDS } from '../../../../models/rules/editing/edits.ts';
import { isVisit } from '../../../../realtime/documents/visits.ts';
import { now } from '../../../core/clock.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import type { Erasure } from '../../../core/erasure.ts';
import { transact } from '../../../core/transact.ts';
import { storeEdit } from './store.ts';

/** How long an edit is kept that was saved, or that nobody typed in. */
const KEPT_SECONDS = 7 * DAY;

/** The typing of someone who dropped off can be merged only while their edit is stored. */
const KEPT_FOR_AWAY_SECONDS = 365 * DAY;

/**
 * Drops expired seats, renews one process's, and records an event if the people changed. Someone
 * who is gone without having `left` is marked as away.
 */
export function updateSeats(
  ctx: Context,
  id: string,
  renewed?: Seats,
  left: string[] = [],
): Promise<void> {
  return transact(ctx, async (tx) => {
    const edit = await tx.db.edits.findOne({ id });
    if (!edit) return;
    const seats = edit.seats.filter(
      ({ process, until }) => process !== renewed?.process && until.getTime() > Date.now(),
    );
    if (renewed?.users.length) seats.push(renewed);
    const people = [...new Set(seats.flatMap(({ users }) => users))].sort();
    // A visitor has no copy of the document, so it takes no typing with it.
    const connected = edit.seats.flatMap(({ process, users }) => (isVisit(process) ? [] : users));
    const away = [...new Set([...edit.away, ...connected])].filter(
      (user) => !people.includes(user) && !left.includes(user),
    );
    const isSame = `${people}` === `${edit.people}` && `${away}` === `${edit.away}`;
    if (isSame) await tx.db.edits.update({ id }, { $set: { seats } });
    else await storeEdit(tx, { ...edit, seats, people, away });
  });
}

export async function freeLapsedSeats(ctx: Context): Promise<void> {
  for (const { id } of await ctx.db.edits.find({ 'seats.until': { $lt: new Date() } })) {
    await updateSeats(ctx, id);
  }
}

/** Deletes what belongs to an edit that has been deleted. */
async function deleteParts(tx: Transaction, id: string): Promise<void> {
  await tx.db.documentUpdates.delete({ document: id });
  await tx.db.replacements.delete({ edit: id });
  await tx.record({ type: 'edit.removed', data: { edit: id } });
}

/** Unfinished work is never swept. */
export async function sweepEdits(ctx: Context): Promise<void> {
  const untouchedFor = (seconds: number): object => ({ updated: { $lt: now() - seconds } });
  const stale = {
    ...untouchedFor(KEPT_SECONDS),
    late: [],
    $and: [
      { $or: [{ ending: { $ne: null } }, { authors: [], people: [] }] },
      { $or: [{ 'ending.action': { $ne: 'discard' } }, untouchedFor(RESTORABLE_SECONDS)] },
      { $or: [{ away: [] }, untouchedFor(KEPT_FOR_AWAY_SECONDS)] },
    ],
  };
  for (const { id } of await ctx.db.edits.find(unindexed(stale))) {
    await transact(ctx, async (tx) => {
      const deleted = await tx.db.edits.delete({ id, ...stale });
      if (deleted > 0) await deleteParts(tx, id);
    });
  }
}

/** Erases the edits of a review that is being erased, and the one that it was made from. */
export async function eraseEdits(tx: Transaction, { review }: Erasure): Promise<void> {
  const ids = await tx.db.edits.distinct(
    'id',
    unindexed({ $or: [{ review }, { 'ending.review': review }] }),
  );
  await tx.db.edits.delete({ id: { $in: ids } });
  for (const id of ids) await deleteParts(tx, id);
}
