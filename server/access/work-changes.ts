import type { WorkChange } from '../../models/contracts/reviews/work-change.ts';
import type { Tables } from '../../models/db/database.ts';
import type { Transaction } from '../core/context.ts';

const gathering = new WeakMap<Tables, WorkChange[]>();

/** Follows a hold, a release, a retarget or an erasure. The rooms that show the work are outdated. */
export async function changeWork(tx: Transaction, work: WorkChange): Promise<void> {
  const gathered = gathering.get(tx.db);
  if (gathered) gathered.push(work);
  else await tx.record({ type: 'access.changed', data: { user: null, onlyWork: work } });
}

/** Tells of all that `body` changes in one event for each kind, since every room looks at each. */
export async function changeWorkTogether(
  tx: Transaction,
  body: () => Promise<void>,
): Promise<void> {
  const gathered: WorkChange[] = [];
  gathering.set(tx.db, gathered);
  try {
    await body();
  } finally {
    gathering.delete(tx.db);
  }
  for (const kind of new Set(gathered.map((one) => one.kind))) {
    const reviews = gathered.flatMap((one) => (one.kind === kind ? one.reviews : []));
    await changeWork(tx, { kind, reviews });
  }
}
