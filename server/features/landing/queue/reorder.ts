import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import type { StoredEntry } from '../../../../models/db/schemas/landing.ts';
import { authorize } from '../../../access/policy.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { Conflict } from '../../../core/errors.ts';
import { transactOnReview } from '../../reviews/index.ts';
import { changeEntry, entriesOf, entryOf, planAdvance } from './store.ts';

/** A review's entry after those of the reviews beneath it. */
async function withThoseBeneath(tx: Transaction, review: Review | null): Promise<StoredEntry[]> {
  const entry = review && (await entryOf(tx, review.id));
  if (!entry) return [];
  const parent = review.parent && (await tx.db.reviews.findOne({ id: review.parent.id }));
  return [...(await withThoseBeneath(tx, parent)), entry];
}

/** All the other entries are then built and tested again. Returns the review's depot. */
export function moveToFront(ctx: Context, id: number): Promise<string> {
  return transactOnReview(ctx, id, async (tx, review) => {
    authorize(tx.actor, 'depot.write', review);
    authorize(tx.actor, 'queue.reorder');
    const moving = await withThoseBeneath(tx, review);
    const [first] = await entriesOf(tx, review);
    if (moving.length === 0 || !first) {
      throw new Conflict(`Review ${id} is not in the commit queue.`);
    }
    for (const [index, entry] of moving.entries()) {
      await changeEntry(tx, entry.id, { order: first.order - moving.length + index });
    }
    await planAdvance(tx, review);
    return review.depot;
  });
}
