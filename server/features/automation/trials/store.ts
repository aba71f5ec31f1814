import type { TrialRun, TrialRunView } from '../../../../models/contracts/automation/trials.ts';
import type { PointerMove } from '../../../../models/db/records.ts';
import type { StoredTrialRun } from '../../../../models/db/schemas/automation.ts';
import { PRIVATE_TITLE, titleOf } from '../../../../models/rules/automation/test-runs.ts';
import { now } from '../../../core/clock.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { loadWritableEdit } from '../../editing/index.ts';
import { isPrivateRun } from '../../reviews/index.ts';

export function presentTrialRun(viewer: Context, run: TrialRun): TrialRunView {
  const { id, edit, trial, commit, snapshot, user, status, updated, messages, url, findings } = run;
  const facts = { id, edit, trial, commit, snapshot, user, status, updated };
  return isPrivateRun(viewer, run)
    ? { ...facts, title: PRIVATE_TITLE, messages: [], url: null, findings: [] }
    : { ...facts, title: titleOf(run, viewer.actor.directory), messages, url, findings };
}

export async function listTrialRuns(ctx: Context, edit: string): Promise<TrialRunView[]> {
  await loadWritableEdit(ctx, edit);
  const runs = await ctx.db.trialRuns.find({ edit }, { sort: { id: 1 } });
  return runs.map((run) => presentTrialRun(ctx, run));
}

export async function saveTrialRun(tx: Transaction, changed: StoredTrialRun): Promise<void> {
  const row = { ...changed, updated: now() };
  const { digest: _secret, ...run } = row;
  const isStored = await tx.db.trialRuns.findOne({ id: run.id });
  await (isStored ? tx.db.trialRuns.replace({ id: run.id }, row) : tx.db.trialRuns.insert(row));
  await tx.record({ type: 'trial.updated', data: { run } });
}

export function pointerOf({
  review,
  trial,
}: Pick<TrialRun, 'review' | 'trial'>): PointerMove['pointer'] {
  return { kind: 'trial', review, number: trial };
}

/** The moves that delete the ref of an edit's trial, if it has one. */
export async function movesToDrop({ db }: Context, edit: string): Promise<PointerMove[]> {
  const run = await db.trialRuns.findOne({ edit });
  return run ? [{ pointer: pointerOf(run), from: run.commit, to: null }] : [];
}
