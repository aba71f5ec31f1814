import type { TestRun } from '../../../../models/contracts/automation/test-runs.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import type { StoredRun } from '../../../../models/db/schemas/automation.ts';
import {
  isSameTest,
  missingRuns,
  type PlannedRun,
} from '../../../../models/rules/automation/test-runs.ts';
import { onNewBranch } from '../../../../models/rules/repositories/depot-path.ts';
import { tabOf } from '../../../../models/rules/reviews/reviews.ts';
import { type Transaction, unrestricted } from '../../../core/context.ts';
import type { Erasure } from '../../../core/erasure.ts';
import { nextId } from '../../../core/ids.ts';
import type { Reactions } from '../../../core/reactions.ts';
import { loadReview } from '../../reviews/index.ts';
import { startDeploy } from './deploy.ts';
import { saveFindings, saveRuns, started } from './store.ts';

/** The previous version's passed runs, if the head version has the same files. */
async function standingPasses(tx: Transaction, { id, versions }: Review): Promise<TestRun[]> {
  if (versions.at(-1)?.digest !== versions.at(-2)?.digest) return [];
  // The same files can fail on another branch.
  if (versions.at(-1)?.via === 'retarget') return [];
  return tx.db.testRuns.find({ review: id, version: versions.length - 1, status: 'pass' });
}

/** Copies a passed run's findings. The files are the same, so their lines still apply. */
async function carryOver(tx: Transaction, pass: TestRun, run: StoredRun): Promise<StoredRun> {
  const { findings = [] } = (await tx.db.findings.findOne({ run: pass.id })) ?? {};
  if (findings.length === 0) return run;
  const firstId = await nextId(tx, 'finding', findings.length);
  const copies = findings.map((finding, index) => ({
    ...finding,
    id: firstId + index,
    appliedIn: null,
  }));
  await saveFindings(tx, run, copies);
  return run;
}

async function createRun(
  tx: Transaction,
  review: Review,
  planned: PlannedRun,
  passes: readonly TestRun[],
): Promise<StoredRun> {
  const { starts, blocks, ...what } = planned;
  const own = {
    ...what,
    id: await nextId(tx, 'testRun'),
    review: review.id,
    version: review.versions.length,
    digest: null,
  };
  const pass = starts !== 'always' && passes.find((run) => isSameTest(planned, run));
  if (pass) return carryOver(tx, pass, { ...pass, ...own });
  const blank = { startTime: null, completedTime: null, messages: [], url: null, findings: 0 };
  const run: StoredRun = { ...own, ...blank, status: 'notstarted' };
  return starts === 'byHand' ? run : started(tx, run);
}

async function addMissingRuns(
  tx: Transaction,
  id: number,
  which: 'all' | 'blocking',
): Promise<void> {
  const review = await loadReview(tx, id);
  const missing = missingRuns(review, tx.actor.directory).filter(
    ({ blocks }) => blocks || which === 'all',
  );
  if (missing.length === 0) return;
  const passes = await standingPasses(tx, review);
  const runs: StoredRun[] = [];
  for (const planned of missing) runs.push(await createRun(tx, review, planned, passes));
  await saveRuns(tx, review, runs, null);
}

/** In the version's own transaction, so that nobody can approve it before its tests block that. */
async function testNewVersion(tx: Transaction, review: Review): Promise<void> {
  await addMissingRuns(tx, review.id, 'all');
  await startDeploy(tx, review);
}

export const testRunReactions: Reactions = {
  'review.added': (tx, { review }) => testNewVersion(unrestricted(tx), review),

  async 'review.updated'(acting, { review, cause: { kind }, previousTab }): Promise<void> {
    const tx = unrestricted(acting);
    if (kind === 'versionAdded' || kind === 'committed') return testNewVersion(tx, review);
    if (kind === 'projectsRefreshed') return addMissingRuns(tx, review.id, 'all');
    // Only blocking tests, or editing a workflow would flood the runners.
    if ((kind === 'rechecked' || previousTab === 'closed') && tabOf(review) === 'opened') {
      await addMissingRuns(tx, review.id, 'blocking');
    }
  },

  async 'review.retargeted'({ db }, retarget): Promise<void> {
    for (const { run, findings } of await db.findings.find({ review: retarget.review })) {
      const moved = findings.map((one) => ({ ...one, file: onNewBranch(one.file, retarget) }));
      await db.findings.update({ run }, { $set: { findings: moved } });
    }
  },
};

export async function eraseRuns({ db }: Transaction, { review }: Erasure): Promise<void> {
  await db.testRuns.delete({ review });
  await db.findings.delete({ review });
}
