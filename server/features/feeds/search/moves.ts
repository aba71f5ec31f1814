// Counts the moves of a depot's branches, by which every process knows that its file list is old.
import type { Context, Transaction } from '../../../core/context.ts';

function counterOf(depot: string): { id: string } {
  return { id: `moves in ${depot}` };
}

export async function countMove({ db }: Transaction, depot: string): Promise<void> {
  await db.counters.update(counterOf(depot), { $inc: { value: 1 } }, { upsert: true });
}

export async function movesIn({ db }: Context, depot: string): Promise<number> {
  return (await db.counters.findOne(counterOf(depot)))?.value ?? 0;
}
