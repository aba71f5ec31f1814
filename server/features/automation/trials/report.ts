import type { PostReply } from '../../../../models/contracts/automation/findings.ts';
import { RunReport } from '../../../../models/contracts/automation/test-runs.ts';
import type { TrialFinding, TrialRun } from '../../../../models/contracts/automation/trials.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import type { StoredTrialRun } from '../../../../models/db/schemas/automation.ts';
import { addFindings } from '../../../../models/rules/automation/add-findings.ts';
import { asDepotFile, pathInBranch } from '../../../../models/rules/repositories/depot-path.ts';
import { digest } from '../../../access/secrets.ts';
import type { Context } from '../../../core/context.ts';
import { NotSignedIn } from '../../../core/errors.ts';
import { transact } from '../../../core/transact.ts';
import { loadEdit } from '../../editing/index.ts';
import { loadReview } from '../../reviews/index.ts';
import { type Posted, type Receiver, replyTo } from '../findings/index.ts';
import { asRunner, type Callback } from '../test-runs/index.ts';
import { saveTrialRun } from './store.ts';

type Report = Partial<Pick<TrialRun, 'status' | 'messages' | 'url'>>;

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

function findingsIn(review: Review, posted: Posted): Omit<TrialFinding, 'content'>[] {
  if (posted.format === 'findings') {
    return posted.findings.map(
      ({ file, line = null, severity = 'warning', message, rule = null }) => {
        const path = pathInBranch(review, asDepotFile(review, file)) ?? '';
        return { path, line, severity, message, rule };
      },
    );
  }
  const { remarks, format } = posted;
  return remarks.map(({ file: path, lines, severity, message, rule }) => {
    return { path, line: lines?.first ?? null, severity, message, rule, format };
  });
}

/**
 * Keeps the findings in files that the review or its edit changes. Failed tests become the run's
 * messages. The editor shows no coverage, so that is skipped.
 */
export async function postTrialFindings(
  caller: Context,
  callback: Callback,
  receive: Receiver,
): Promise<PostReply> {
  const ctx = asRunner(caller);
  const { review: id, edit, depot, commit } = await loadTrialRun(ctx, callback);
  const review = await loadReview(ctx, id);
  const { version } = await loadEdit(ctx, edit);
  const base = review.versions[(version ?? 0) - 1]?.base ?? null;
  const changed = await ctx.app.depots.open(depot).changedFiles(base, commit);
  const contents = new Map(changed.map(({ path, right }) => [path, right?.id]));
  const posted = await receive(ctx, { review: id, depot, commit, changed: [...contents.keys()] });

  const report = posted.format === 'findings' ? null : posted;
  const added = findingsIn(review, posted).flatMap((finding): TrialFinding[] => {
    const content = contents.get(finding.path);
    return content ? [{ ...finding, content }] : [];
  });
  const failed = report?.failures.map(({ name, message }) => `${name}: ${message}`) ?? [];
  const identify = (one: TrialFinding): unknown => [one.path, one.line, one.rule, one.message];
  await transact(ctx, async (tx) => {
    const run = await loadTrialRun(tx, callback);
    const { messages = [] } = RunReport.parse({ messages: [...run.messages, ...failed] });
    const findings = addFindings(run.findings, added, report && identify);
    await saveTrialRun(tx, { ...run, findings, messages: [...new Set(messages)] });
  });
  return replyTo(posted, failed.length || added.length);
}
