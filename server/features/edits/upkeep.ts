import type { Seats } from '../../../models/db/records.ts';
import { unindexed } from '../../../models/db/unindexed.ts';
import { now } from '../../core/clock.ts';
import type { Context, Transaction } from '../../core/context.ts';
import { transact } from '../../core/transact.ts';
import { storeEdit } from './store.ts';

/** How long an edit is kept that has ended, or that nobody typed in. */
const KEPT_SECONDS = 7 * 24 * 60 * 60;

/** Drops the seats that have lapsed, renews one process's, and tells if the people differ. */
export function reseat(ctx: Context, id: string, renewed?: Seats): Promise<void> {
  return transact(ctx, async (tx) => {
    const edit = await tx.db.edits.findOne({ id });
    if (!edit) return;
    const seats = edit.seats.filter(
      ({ process, until }) => process !== renewed?.process && until.getTime() > Date.now(),
    );
    if (renewed?.users.length) seats.push(renewed);
    const people = [...new Set(seats.flatMap(({ users }) => users))].sort();
    if (`${people}` === `${edit.people}`) await tx.db.edits.update({ id }, { $set: { seats } });
    else await storeEdit(tx, { ...edit, seats, people });
  });
}

export async function freeLapsedSeats(ctx: Context): Promise<void> {
  for (const { id } of await ctx.db.edits.find({ 'seats.until': { $lt: new Date() } })) {
    await reseat(ctx, id);
  }
}

/** Unfinished work is never swept. */
export async function sweepEdits(ctx: Context): Promise<void> {
  const stale = {
    updated: { $lt: now() - KEPT_SECONDS },
    $or: [{ ending: { $ne: null } }, { authors: [], people: [] }],
  };
  for (const { id } of await ctx.db.edits.find(unindexed(stale))) {
    await transact(ctx, async (tx) => {
      const deleted = await tx.db.edits.delete({ id, ...stale });
      if (deleted > 0) await tx.db.documentUpdates.delete({ document: id });
    });
  }
}

/** Erases the edits of a review that is being erased. */
export async function eraseEditsOf(tx: Transaction, review: number): Promise<void> {
  const ids = await tx.db.edits.distinct('id', unindexed({ review }));
  await tx.db.edits.delete(unindexed({ review }));
  await tx.db.documentUpdates.delete({ document: { $in: ids } });
  await tx.db.events.delete(unindexed({ 'data.edit.review': review }));
}
