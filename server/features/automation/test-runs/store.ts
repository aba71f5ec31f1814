import type { TestRun } from '../../../../models/contracts/automation/test-runs.ts';
import type { ReviewCause } from '../../../../models/contracts/reviews/review-causes.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import type { StoredRun } from '../../../../models/db/schemas/automation.ts';
import { overallStatus, PRIVATE_TITLE } from '../../../../models/rules/automation/test-runs.ts';
import { isHeldBy } from '../../../../models/rules/people/privacy.ts';
import { insidersOf, isSecret, projectsIn } from '../../../../models/rules/people/projects.ts';
import { digest, newSecret } from '../../../access/secrets.ts';
import { now } from '../../../core/clock.ts';
import type { Transaction } from '../../../core/context.ts';
import { enqueue } from '../../../queue/tasks.ts';
import { saveReview } from '../../reviews/index.ts';

type TestCause = Extract<ReviewCause, { kind: 'tested' }>;

/** A query that leaves out the runs of the commit queue. */
export const OF_VERSIONS = { candidate: { $exists: false } };

export function withoutDigest({ digest: _secret, updated: _updated, ...run }: StoredRun): TestRun {
  return run;
}

/** Queues the call to the runner. The new token makes reports from an earlier start invalid. */
export async function started(tx: Transaction, run: StoredRun): Promise<StoredRun> {
  const token = newSecret();
  await enqueue(tx, 'test.call', { run: run.id, token }, { actor: null });
  const fresh = { startTime: now(), completedTime: null, messages: [], url: null, findings: 0 };
  const { isCarried: _copied, isRetry: _flaky, ...own } = run;
  return { ...(run.candidate ? run : own), ...fresh, status: 'running', digest: digest(token) };
}

/** The run's title for activity and mail. More people may see the review than may see the run. */
export function publicTitleOf({ actor }: Transaction, review: Review, run: TestRun): string {
  const { directory } = actor;
  const reachesOthers = !projectsIn(directory, run.scope).some(
    (project) =>
      isHeldBy(review.projects, project.id) &&
      directory.includes(insidersOf(project), review.author),
  );
  return reachesOthers && isSecret(actor.directory, run.scope) ? PRIVATE_TITLE : run.title;
}

/** A review carries the runs of its head version, so that its rules and its rooms have them. */
export async function saveRuns(
  tx: Transaction,
  review: Review,
  runs: readonly StoredRun[],
  news: TestCause['news'],
): Promise<void> {
  for (const run of runs) {
    const row = { ...run, updated: now() };
    const isStored = await tx.db.testRuns.findOne({ id: run.id });
    await (isStored ? tx.db.testRuns.replace({ id: run.id }, row) : tx.db.testRuns.insert(row));
    await tx.record({ type: 'testrun.updated', data: { run: withoutDigest(run) } });
  }
  const version = review.versions.length;
  // A late result for an old version, or one for a candidate, does not change the review.
  if (!runs.some((run) => run.version === version && !run.candidate)) return;

  const stored = await tx.db.testRuns.find(
    { review: review.id, version, ...OF_VERSIONS },
    { sort: { id: 1 } },
  );
  const testRuns = stored.map(withoutDigest);
  const hasFailed = testRuns.some(({ status }) => status === 'fail');
  const testsFailing = hasFailed || (review.testsFailing && overallStatus(testRuns) !== 'pass');
  const turned = testsFailing !== review.testsFailing;
  await saveReview(
    tx,
    review,
    { ...review, testRuns, testsFailing },
    { kind: 'tested', news, turned },
  );
}
