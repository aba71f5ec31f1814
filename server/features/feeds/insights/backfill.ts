// Gives the rollup the reviews that are older than it, newest first, while the server is in use.

import type { ReviewFacts } from '../../../../models/contracts/feeds/insights.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { retryOnDuplicateKey } from '../../../../models/db/table.ts';
import { factsFromHistory } from '../../../../models/rules/feeds/review-facts.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { raiseCounter } from '../../../core/ids.ts';
import { transact } from '../../../core/transact.ts';
import { enqueueOnce, type TaskHandler } from '../../../queue/tasks.ts';

declare module '../../../../models/db/records.ts' {
  interface TaskPayloads {
    /** The reviews whose ids are lower than this are still to do. */
    'insights.backfill': { below: number };
  }
}

/** How many reviews one task looks at, and how many of them one transaction adds. */
const PAGE = 500;
const BATCH = 25;

const ALL = { id: { $gt: 0 } };

export async function reconstruct({ db }: Context, review: Review): Promise<ReviewFacts> {
  const oldestFirst = { sort: { id: 1 } } as const;
  const topic = `reviews/${review.id}`;
  const activity = await db.activity.find({ topic }, { ...oldestFirst, hint: { topic: 1 } });
  const runs = await db.testRuns.find({ review: review.id }, oldestFirst);
  return factsFromHistory(review, { activity, runs });
}

/** Makes a backfill and an erasure conflict. Otherwise the one could add what the other removes. */
export function excludeBackfill(tx: Transaction): Promise<void> {
  return raiseCounter(tx, 'insights');
}

async function missingAmong({ db }: Context, ids: number[]): Promise<number[]> {
  const known = new Set(await db.reviewFacts.distinct('id', { id: { $in: ids } }));
  return ids.filter((id) => !known.has(id));
}

async function addRows(tx: Transaction, ids: number[]): Promise<void> {
  await excludeBackfill(tx);
  for (const review of await tx.db.reviews.find({ id: { $in: await missingAmong(tx, ids) } })) {
    await tx.db.reviewFacts.insert(await reconstruct(tx, review));
  }
}

export const backfillTask: TaskHandler<'insights.backfill'> = {
  lane: 'care',
  async run(system, { below }, stopping): Promise<void> {
    const page = { sort: { id: -1 }, limit: PAGE } as const;
    const ids = await system.db.reviews.pluck('id', { id: { $lt: below } }, page);
    const missing = await missingAmong(system, ids);
    while (missing.length > 0) {
      stopping.throwIfAborted();
      const batch = missing.splice(0, BATCH);
      await retryOnDuplicateKey(() => transact(system, (tx) => addRows(tx, batch)));
    }
    const last = ids[PAGE - 1];
    if (last) await transact(system, (tx) => enqueueOnce(tx, 'insights.backfill', { below: last }));
  },
};

export async function isBackfilling({ db }: Context): Promise<boolean> {
  return (await db.tasks.count({ type: 'insights.backfill' })) > 0;
}

/** Starts a backfill if any review lacks its row, as after an upgrade or a restore. */
export async function planBackfill(system: Context): Promise<void> {
  const { db } = system;
  if ((await db.reviews.count(ALL)) <= (await db.reviewFacts.count(ALL))) return;
  if (await isBackfilling(system)) return;
  const everything = { below: Number.MAX_SAFE_INTEGER };
  await transact(system, (tx) => enqueueOnce(tx, 'insights.backfill', everything));
}
