import type { FileMarks } from '../../../../models/contracts/automation/coverage.ts';
import {
  type Finding,
  MAX_FAILURES,
  type PostReply,
  type RunResults,
} from '../../../../models/contracts/automation/findings.ts';
import type { StoredRun } from '../../../../models/db/schemas/automation.ts';
import { addFindings } from '../../../../models/rules/automation/add-findings.ts';
import { addCoverage } from '../../../../models/rules/automation/coverage.ts';
import { withoutRepeats } from '../../../../models/rules/automation/findings.ts';
import { isSameTest } from '../../../../models/rules/automation/test-runs.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { TooLarge } from '../../../core/errors.ts';
import { nextId } from '../../../core/ids.ts';
import type { Report } from '../../../threads/index.ts';
import { loadReview, transactOnReview } from '../../reviews/index.ts';
import {
  asRunner,
  type Callback,
  clearResults,
  loadResults,
  loadRunFor,
  saveCoverage,
  saveResults,
  saveRuns,
} from '../test-runs/index.ts';
import { type Placed, placeCoverage, placeFindings } from './place.ts';
import type { Receiver } from './receive.ts';
import { replyTo } from './reply.ts';
import { listTestedFiles } from './tested-files.ts';

/** A run's coverage is one row, with a byte for each line. */
const MAX_MEASURED_LINES = 1_000_000;

function identify({ file, lines, severity, rule, message }: Finding): unknown {
  return [file, lines?.first, lines?.last, severity, rule, message];
}

/**
 * The queue tests a review again whenever its candidate changes, and the version shows only the
 * latest of those runs. False if that is not this one.
 */
async function supersede(tx: Transaction, run: StoredRun): Promise<boolean> {
  const { review, version } = run;
  const all = await tx.db.testRuns.find({ review, version, candidate: { $exists: true } });
  const others = all.filter((other) => other.id !== run.id && isSameTest(run, other));
  const later = others.filter(({ id }) => id > run.id).map(({ id }) => id);
  if ((await tx.db.findings.count({ run: { $in: later } })) > 0) return false;
  for (const other of others) await clearResults(tx, other);
  return true;
}

async function storeCoverage(
  tx: Transaction,
  run: StoredRun,
  { shown, tested }: Placed<FileMarks>,
): Promise<Pick<RunResults, 'coverage'>> {
  if (tested.length === 0) return {};
  const stored = await tx.db.coverage.findOne({ run: run.id });
  const files = addCoverage([...(stored?.files ?? []), ...shown]);
  const asTested = run.candidate && addCoverage([...(stored?.asTested ?? []), ...tested]);
  if ((asTested ?? files).reduce((sum, { marks }) => sum + marks.length, 0) > MAX_MEASURED_LINES) {
    throw new TooLarge(`A run measures at most ${MAX_MEASURED_LINES} lines of a review's files.`);
  }
  return { coverage: await saveCoverage(tx, run, { files, ...(asTested && { asTested }) }) };
}

function withFailures(earlier: RunResults, { failures, total }: Report): Partial<RunResults> {
  if (failures.length === 0) return {};
  const all = withoutRepeats([...(earlier.failures ?? []), ...failures]);
  const isCut = total > failures.length || all.length > MAX_FAILURES;
  return { failures: all.slice(0, MAX_FAILURES), ...(isCut && { hasMoreFailures: true }) };
}

/**
 * A list of findings replaces the run's earlier list, and reports add up. Either way a retry does no
 * harm.
 */
export async function postFindings(
  caller: Context,
  callback: Callback,
  receive: Receiver,
): Promise<PostReply> {
  const ctx = asRunner(caller);
  const seen = await loadRunFor(ctx, callback);
  const review = await loadReview(ctx, seen.review);
  const tested = await listTestedFiles(ctx, review, seen);
  const { id, depot } = review;
  const changed = [...tested.files.keys()];
  const posted = await receive(ctx, { review: id, depot, commit: tested.commit, changed });

  const report = posted.format === 'findings' ? null : posted;
  const found = await placeFindings(ctx, review, tested, posted, seen.candidate !== undefined);
  const measured = report && (await placeCoverage(ctx, review, tested, report));
  const firstId = await nextId(ctx, 'finding', found.tested.length);
  const add = (earlier: Finding[], added: Omit<Finding, 'id'>[]): Finding[] =>
    addFindings(
      earlier,
      added.map((finding, index) => ({ id: firstId + index, ...finding })),
      report && identify,
    );

  const isStored = await transactOnReview(ctx, id, async (tx, current) => {
    const run = await loadRunFor(tx, callback);
    if (run.candidate && !(await supersede(tx, run))) return false;
    const earlier = await loadResults(tx, run.id);
    const findings = add(earlier.findings, found.shown);
    const counted = { ...run, findings: findings.length };
    await saveResults(tx, counted, {
      ...earlier,
      findings,
      ...(run.candidate && { asTested: add(earlier.asTested ?? [], found.tested) }),
      ...(report && withFailures(earlier, report)),
      ...(measured && (await storeCoverage(tx, run, measured))),
    });
    await saveRuns(tx, current, [counted], null);
    return true;
  });

  // A report has only one of these, except that a failed test can also be a finding.
  const stored = report?.failures.length || measured?.shown.length || found.shown.length;
  return replyTo(posted, isStored ? stored : 0);
}
