// Fails the runs and deployments that have not reported in time. A late report still counts.

import type { Deployment } from '../../../../models/contracts/automation/test-runs.ts';
import { DAY, HOUR, MINUTE } from '../../../../models/rules/durations.ts';
import { now } from '../../../core/clock.ts';
import type { Context } from '../../../core/context.ts';
import { saveReview, transactOnReview } from '../../reviews/index.ts';
import { storeReport } from './report.ts';

const BATCH_SIZE = 100;

function inWords(seconds: number): string {
  if (seconds % HOUR === 0) return `${seconds / HOUR} h`;
  return seconds % MINUTE === 0 ? `${seconds / MINUTE} min` : `${seconds} s`;
}

async function failRuns(ctx: Context, deadline: number, reason: string): Promise<void> {
  const overdue = { status: 'running', updated: { $lt: deadline } } as const;
  for (const { id, review, updated = 0 } of await ctx.db.testRuns.find(overdue, {
    limit: BATCH_SIZE,
  })) {
    // Runs that expired long ago fail silently, or they would all be mailed at once.
    const notifying: Context = updated < deadline - DAY ? { ...ctx, notify: 'silent' } : ctx;
    await transactOnReview(notifying, review, async (tx, current) => {
      const run = await tx.db.testRuns.findOne({ id, ...overdue });
      if (run) await storeReport(tx, current, run, { status: 'fail', messages: [reason] });
    });
  }
}

async function failDeployments(ctx: Context, deadline: number, reason: string): Promise<void> {
  const overdue = {
    deployment: { $elemMatch: { status: 'deploying', startTime: { $lt: deadline } } },
  };
  const judged = (one: Deployment): Deployment =>
    one.status === 'deploying' && one.startTime < deadline
      ? { ...one, status: `failed:${reason}` }
      : one;
  for (const { id } of await ctx.db.reviews.find(overdue, { limit: BATCH_SIZE })) {
    await transactOnReview(ctx, id, async (tx, review) => {
      const deployment = review.deployment?.map(judged) ?? null;
      await saveReview(tx, review, { ...review, deployment }, { kind: 'deployed' });
    });
  }
}

export function overdueReason(seconds: number): string {
  return `No result came within ${inWords(seconds)}.`;
}

export async function failOverdue(ctx: Context): Promise<void> {
  const seconds = ctx.app.settings.test_definitions.result_timeout;
  const reason = overdueReason(seconds);
  await failRuns(ctx, now() - seconds, reason);
  await failDeployments(ctx, now() - seconds, reason);
}
