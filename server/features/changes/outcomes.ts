import type { Outcomes } from '../../../models/db/records.ts';
import type { Context } from '../../core/context.ts';
import { type Closing, loadDepot } from '../depots/index.ts';
import { numberCommits } from './numbering.ts';

export async function recordSubmitted(
  ctx: Context,
  outcome: Outcomes['submitted'],
  depot: string,
): Promise<Closing> {
  const arrivals = await numberCommits(ctx, await loadDepot(ctx, depot), outcome);
  return async (tx) => {
    for (const [branch, { count, newest }] of arrivals) {
      const changes = await tx.db.changes.find(
        { depot, status: 'submitted', commit: { $in: newest } },
        { sort: { id: 1 } },
      );
      await tx.record({ type: 'changes.submitted', data: { branch, count, changes } });
    }
  };
}

export function recordShelved(_ctx: Context, { change }: Outcomes['shelved']): Closing {
  return (tx) => tx.db.changes.insert(change);
}
