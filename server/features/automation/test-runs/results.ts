// What a run has reported besides its status: findings, failed tests and coverage.
import { createHash } from 'node:crypto';
import type { Finding, RunResults } from '../../../../models/contracts/automation/findings.ts';
import type { TestRun } from '../../../../models/contracts/automation/test-runs.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import type {
  StoredCoverage,
  StoredResults,
  StoredRun,
} from '../../../../models/db/schemas/automation.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { nextId } from '../../../core/ids.ts';
import { isPrivateRun } from '../../reviews/index.ts';
import { withoutDigest } from './store.ts';

type Results = Omit<StoredResults, 'run' | 'review'>;
type Coverage = Omit<StoredCoverage, 'run' | 'review'>;

/** The runs whose results a version shows to the actor. Those of the commit queue are among them. */
export async function listReportingRuns(
  ctx: Context,
  review: Review,
  version: number,
): Promise<TestRun[]> {
  const runs = await ctx.db.testRuns.find({ review: review.id, version }, { sort: { id: 1 } });
  return runs.filter((run) => !isPrivateRun(ctx, run));
}

export async function loadResults({ db }: Context, run: number): Promise<Results> {
  const stored = await db.findings.findOne({ run });
  if (!stored) return { findings: [] };
  const { run: _run, review: _review, ...results } = stored;
  return results;
}

export function shownOf({ findings, failures, hasMoreFailures, coverage }: Results): RunResults {
  return {
    findings,
    ...(failures && { failures }),
    ...(hasMoreFailures && { hasMoreFailures }),
    ...(coverage && { coverage }),
  };
}

/** Replaces them all. */
export async function saveResults(
  tx: Transaction,
  run: StoredRun,
  results: Results,
): Promise<void> {
  const row = { ...results, run: run.id, review: run.review };
  const isStored = await tx.db.findings.findOne({ run: run.id });
  await (isStored ? tx.db.findings.replace({ run: run.id }, row) : tx.db.findings.insert(row));
  const data = { run: withoutDigest(run), ...shownOf(results) };
  await tx.record({ type: 'findings.updated', data });
}

/** Returns the value for the `coverage` of the run's results, which tells windows to read it. */
export async function saveCoverage(
  { db }: Transaction,
  { id, review }: StoredRun,
  coverage: Coverage,
): Promise<string> {
  await db.coverage.update({ run: id }, { $set: { review, ...coverage } }, { upsert: true });
  return createHash('sha256').update(JSON.stringify(coverage.files)).digest('hex').slice(0, 16);
}

export async function clearResults(tx: Transaction, run: StoredRun): Promise<void> {
  const { findings, failures, coverage } = await loadResults(tx, run.id);
  if (coverage) await tx.db.coverage.delete({ run: run.id });
  if (findings.length > 0 || failures || coverage) await saveResults(tx, run, { findings: [] });
}

/**
 * Copies a pass's results to a version that has the files which it tested. For a candidate, those
 * are not the files of the version that its results were shown on.
 */
export async function carryResults(
  tx: Transaction,
  pass: TestRun,
  run: StoredRun,
): Promise<StoredRun> {
  const { findings: shown, asTested = shown } = await loadResults(tx, pass.id);
  const measured = await tx.db.coverage.findOne({ run: pass.id });
  if (asTested.length === 0 && !measured) return { ...run, findings: 0 };

  const firstId = await nextId(tx, 'finding', asTested.length);
  const findings = asTested.map(
    (finding, index): Finding => ({ ...finding, id: firstId + index, appliedIn: null }),
  );
  const files = measured?.asTested ?? measured?.files;
  const coverage = files && (await saveCoverage(tx, run, { files }));
  const carried = { ...run, findings: findings.length };
  await saveResults(tx, carried, { findings, ...(coverage && { coverage }) });
  return carried;
}
