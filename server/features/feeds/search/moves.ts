// Counts the moves of a depot's branches, by which every process knows that its file list is stale.
import type { Context, Transaction } from '../../../core/context.ts';
import { raiseCounter } from '../../../core/ids.ts';

function counterOf(depot: string): string {
  return `moves in ${depot}`;
}

export function countMove(tx: Transaction, depot: string): Promise<void> {
  return raiseCounter(tx, counterOf(depot));
}

export async function movesIn({ db }: Context, depot: string): Promise<number> {
  return (await db.counters.findOne({ id: counterOf(depot) }))?.value ?? 0;
}
