import type { Change } from '../../../../models/contracts/repositories/changes.ts';
import { authorize } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict } from '../../../core/errors.ts';
import { transact } from '../../../core/transact.ts';
import { loadChange } from './queries.ts';

/**
 * Takes a shelved change off the lists, or puts it back. It keeps its page, since others may have
 * commented on it or built on it.
 */
export function setDiscarded(ctx: Context, id: number, isDiscarded: boolean): Promise<Change> {
  return transact(ctx, async (tx) => {
    const change = await loadChange(tx, id);
    const { depot, status, review, shelvedBy, holds = [] } = change;
    authorize(tx.actor, 'change.discard', { depot, author: shelvedBy ?? '' });
    if (status !== 'pending') throw new Conflict(`Change ${id} is committed. Revert it instead.`);
    if (review !== null) {
      throw new Conflict(`Change ${id} is in review ${review}. Archive that review instead.`);
    }
    const saved = await tx.db.changes.update(
      { id },
      isDiscarded ? { $set: { cleanedUp: true } } : { $unset: { cleanedUp: '' } },
    );
    await tx.record({ type: 'change.discarded', data: { change: id, depot, holds } });
    return saved ?? change;
  });
}
