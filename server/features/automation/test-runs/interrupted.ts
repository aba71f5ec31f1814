// A runner that called while the server was down may have given up, and its queue would then wait
// for hours. So such a run is started again, once for each start of the server.

import { unindexed } from '../../../../models/db/unindexed.ts';
import { MINUTE } from '../../../../models/rules/durations.ts';
import { isOverdue } from '../../../../models/rules/landing/queue.ts';
import { now } from '../../../core/clock.ts';
import type { Context } from '../../../core/context.ts';
import { transactOnReview } from '../../reviews/index.ts';
import { clearResults } from './results.ts';
import { saveRuns, started } from './store.ts';

/** For a test that has never passed. */
const ASSUMED_SECONDS = 10 * MINUTE;

/** Restarts the overdue runs that a commit queue waits for, if this process has not heard of them. */
export async function restartInterrupted(ctx: Context): Promise<void> {
  const silent = { status: 'running', updated: { $lt: performance.timeOrigin / 1000 } } as const;
  const entries = await ctx.db.queueEntries.find(unindexed({ hasLeft: false, state: 'testing' }));
  for (const { runs, expectedSeconds } of entries) {
    for (const { id, review, status, startTime } of runs) {
      if (status !== 'running' || startTime === null) continue;
      if (!isOverdue(now() - startTime, expectedSeconds ?? ASSUMED_SECONDS)) continue;
      if (!(await ctx.db.testRuns.findOne({ id, ...silent }))) continue;
      await transactOnReview(ctx, review, async (tx, current) => {
        const run = await tx.db.testRuns.findOne({ id, ...silent, startTime });
        if (!run) return;
        await clearResults(tx, run);
        await saveRuns(tx, current, [await started(tx, run)], null);
      });
    }
  }
}
