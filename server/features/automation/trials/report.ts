import type { FindingInput } from '../../../../models/contracts/automation/findings.ts';
import type { TrialFinding, TrialRun } from '../../../../models/contracts/automation/trials.ts';
import type { StoredTrialRun } from '../../../../models/db/schemas/automation.ts';
import { asDepotFile, toDepotFile } from '../../../../models/rules/repositories/depot-path.ts';
import { digest } from '../../../access/secrets.ts';
import type { Context } from '../../../core/context.ts';
import { NotSignedIn } from '../../../core/errors.ts';
import { transact } from '../../../core/transact.ts';
import { loadEdit } from '../../editing/index.ts';
import { loadReview } from '../../reviews/index.ts';
import { asRunner, type Callback } from '../test-runs/index.ts';
import { saveTrialRun } from './store.ts';

type Report = Partial<Pick<TrialRun, 'status' | 'messages' | 'url' | 'findings'>>;

export function findTrialRun(
  { db }: Context,
  { run, token }: Callback,
): Promise<StoredTrialRun | null> {
  return db.trialRuns.findOne({ id: run, digest: digest(token) });
}

async function loadTrialRun(ctx: Context, callback: Callback): Promise<StoredTrialRun> {
  const run = await findTrialRun(ctx, callback);
  if (!run) throw new NotSignedIn('That token is wrong, or its test has been started anew.');
  return run;
}

/** Updates the fields that a report gives, and leaves the rest. */
export function reportTrialRun(ctx: Context, callback: Callback, report: Report): Promise<void> {
  const given = Object.entries(report).filter(([, value]) => value !== undefined);
  return transact(asRunner(ctx), async (tx) =>
    saveTrialRun(tx, { ...(await loadTrialRun(tx, callback)), ...Object.fromEntries(given) }),
  );
}

/** Keeps the findings in files that the review or its edit changes, and returns their number. */
export async function postTrialFindings(
  caller: Context,
  callback: Callback,
  inputs: readonly FindingInput[],
): Promise<number> {
  const ctx = asRunner(caller);
  const run = await loadTrialRun(ctx, callback);
  const review = await loadReview(ctx, run.review);
  const { version } = await loadEdit(ctx, run.edit);
  const base = review.versions[(version ?? 0) - 1]?.base ?? null;
  const changed = await ctx.app.depots.open(run.depot).changedFiles(base, run.commit);
  const files = new Map(changed.map((file) => [toDepotFile(review, file.path), file]));

  const findings = inputs.flatMap((input): TrialFinding[] => {
    const { line = null, severity = 'warning', message, rule = null } = input;
    const file = files.get(asDepotFile(review, input.file));
    return file?.right
      ? [{ path: file.path, content: file.right.id, line, severity, message, rule }]
      : [];
  });
  await reportTrialRun(ctx, callback, { findings });
  return findings.length;
}
