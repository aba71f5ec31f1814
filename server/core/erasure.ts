import type { Topic } from '../../models/contracts/comments/comments.ts';
import type { Transaction } from './context.ts';
import { projectEarlier } from './late-projection.ts';

/** A review that is being erased, with the pending changes that were its own. */
export interface Erasure {
  review: number;
  changes: number[];
  /** Of the review and of those changes. */
  topics: Topic[];
}

/** Deletes what one feature keeps about the erased topics. */
export type Eraser = (tx: Transaction, erasure: Erasure) => Promise<unknown>;

declare module './context.ts' {
  interface App {
    erasers: readonly Eraser[];
  }
}

async function deleteCopies({ db }: Transaction, topics: readonly string[]): Promise<void> {
  const copies = { topics: { $in: topics } };
  await db.unprojected.delete(copies);
  await db.events.delete(copies);
  // The row stays, or a retry would store the text again. Its fingerprint is a hash of the text,
  // from which a short secret could be guessed.
  await db.requests.updateAll(copies, { $set: { result: null, fingerprint: '', topics: [] } });
}

/** Erases the copies that events and stored replies hold of some text. Its activity stays. */
export async function eraseCopies(tx: Transaction, topics: readonly string[]): Promise<void> {
  await projectEarlier(tx, topics);
  await deleteCopies(tx, topics);
}

/** Has every feature erase what it keeps about a review. */
export async function eraseTopicsOf(
  tx: Transaction,
  review: number,
  changes: number[],
): Promise<void> {
  const topics: Topic[] = [`reviews/${review}`, ...changes.map((id) => `changes/${id}` as const)];
  await deleteCopies(tx, topics);
  for (const erase of tx.app.erasers) await erase(tx, { review, changes, topics });
}
