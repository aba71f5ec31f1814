import { unindexed } from '../../../../models/db/unindexed.ts';
import { now } from '../../../core/clock.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import type { Erasure } from '../../../core/erasure.ts';
import { Refusal } from '../../../core/errors.ts';
import { transact } from '../../../core/transact.ts';
import { writeDepot } from '../../repositories/index.ts';
import { overdueReason } from '../test-runs/index.ts';
import { movesToDrop, saveTrialRun } from './store.ts';

async function failOverdue(ctx: Context): Promise<void> {
  const seconds = ctx.app.settings.test_definitions.result_timeout;
  const overdue = { status: 'running', updated: { $lt: now() - seconds } } as const;
  for (const id of await ctx.db.trialRuns.distinct('id', unindexed(overdue))) {
    await transact(ctx, async (tx) => {
      const run = await tx.db.trialRuns.findOne({ id, ...overdue });
      if (run)
        await saveTrialRun(tx, { ...run, status: 'fail', messages: [overdueReason(seconds)] });
    });
  }
}

async function dropTrial(ctx: Context, edit: string): Promise<void> {
  const run = await ctx.db.trialRuns.findOne({ edit });
  if (!run) return;
  await writeDepot(ctx, run.depot, async (writer) => {
    const moves = await movesToDrop(ctx, edit);
    await writer.apply([
      { moves, outcomes: [{ kind: 'trialReplaced', data: { edit, runs: [] } }] },
    ]);
  });
}

/** Drops the trials of edits that have ended, with their refs, and fails runs that never report. */
export async function sweepTrials(ctx: Context): Promise<void> {
  const edits = await ctx.db.trialRuns.distinct('edit', unindexed({}));
  if (edits.length === 0) return;
  const open = await ctx.db.edits.distinct('id', { id: { $in: edits }, ending: null });
  for (const edit of edits.filter((id) => !open.includes(id))) {
    // An archived or busy depot is left for a later sweep.
    await dropTrial(ctx, edit).catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
    });
  }
  await failOverdue(ctx);
}

/** The rows stay, blank, until the sweep has deleted their refs. Git hides those meanwhile. */
export function eraseTrials({ db }: Transaction, { review }: Erasure): Promise<void> {
  return db.trialRuns.updateAll(
    { review },
    { $set: { messages: [], url: null, findings: [], digest: '', status: 'fail' } },
  );
}
