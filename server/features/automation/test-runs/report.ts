import type { RunReport, TestRun } from '../../../../models/contracts/automation/test-runs.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import type { StoredRun } from '../../../../models/db/schemas/automation.ts';
import { digest } from '../../../access/secrets.ts';
import { now } from '../../../core/clock.ts';
import { type Context, SYSTEM, type Transaction } from '../../../core/context.ts';
import { NotSignedIn } from '../../../core/errors.ts';
import { transactOnReview } from '../../reviews/index.ts';
import { publicTitleOf, saveRuns } from './store.ts';

/** Updates the fields that a report gives, and leaves the rest. */
export async function storeReport(
  tx: Transaction,
  review: Review,
  current: StoredRun,
  report: Partial<StoredRun>,
): Promise<TestRun> {
  const given = Object.entries(report).filter(([, value]) => value !== undefined);
  const run: StoredRun = { ...current, ...Object.fromEntries(given) };
  const { status } = run;
  const hasChanged = status !== current.status;
  if (hasChanged && report.completedTime === undefined) {
    run.completedTime = status === 'pass' || status === 'fail' ? now() : null;
  }
  const title = publicTitleOf(tx, review, run);
  const news = hasChanged && status !== 'notstarted' ? { title, status, byHand: false } : null;
  await saveRuns(tx, review, [run], news);
  return run;
}

/** A callback is authorized by its token alone, so any login that comes with it is ignored. */
export function asRunner(ctx: Context): Context {
  return { ...ctx, actor: { ...SYSTEM, directory: ctx.actor.directory } };
}

export interface Callback {
  run: number;
  token: string;
}

export async function loadRunFor({ db }: Context, { run, token }: Callback): Promise<StoredRun> {
  const found = await db.testRuns.findOne({ id: run, digest: digest(token) });
  if (!found) throw new NotSignedIn('That token is wrong, or its test has been started anew.');
  return found;
}

export async function reportRun(
  ctx: Context,
  callback: Callback,
  report: RunReport,
): Promise<TestRun> {
  const { review: id } = await loadRunFor(ctx, callback);
  return transactOnReview(asRunner(ctx), id, async (tx, review) =>
    storeReport(tx, review, await loadRunFor(tx, callback), report),
  );
}
