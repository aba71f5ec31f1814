// Lets a backup tell each depot's refs at one moment, without stopping any writer.
//
// The backup turns the journal on, lists the refs, and then takes its snapshot of the database. A
// write that has finished in that snapshot either moved its refs before the journal was on, and so
// before the listing, or is in the journal. One that has not finished is there as an intent, which a
// restored server completes like any that a crash left.
import { randomUUID } from 'node:crypto';
import type { Intent } from '../../../../models/db/schemas/repositories.ts';
import type { Context, Transaction } from '../../../core/context.ts';

/** The row that turns it on goes first, so a snapshot that has that row has every other. */
async function clear({ db }: Context): Promise<void> {
  await db.moveJournal.delete({ depot: null });
  await db.moveJournal.delete({});
}

/** Only for the holder of the backup's lease. `work` gets the id that the entries have. */
export async function withMoveJournal<Result>(
  ctx: Context,
  work: (backup: string) => Promise<Result>,
): Promise<Result> {
  const backup = randomUUID();
  await clear(ctx);
  await ctx.db.moveJournal.insert({ backup, depot: null, number: 0, moves: [], at: new Date() });
  try {
    return await work(backup);
  } finally {
    // Rows that are left expire.
    await clear(ctx).catch(() => undefined);
  }
}

/** Call it in the transaction that deletes the intent. */
export async function journalMoves({ db }: Transaction, { depot, moves }: Intent): Promise<void> {
  const journal = moves.length > 0 && (await db.moveJournal.findOne({ depot: null }));
  if (!journal) return;
  const { backup } = journal;
  const number = await db.moveJournal.count({ depot, backup });
  await db.moveJournal.insert({ backup, depot, number, moves, at: new Date() });
}
