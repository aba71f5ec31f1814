import type { TestRun } from '../../../../models/contracts/automation/test-runs.ts';
import type { EventData } from '../../../../models/contracts/events.ts';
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
import { carryResults } from './results.ts';
import { OF_VERSIONS, saveRuns, started } from './store.ts';

/** The previous version's passed runs, if the head version has the same files. */
async function standingPasses(tx: Transaction, { id, versions }: Review): Promise<TestRun[]> {
  if (versions.at(-1)?.digest !== versions.at(-2)?.digest) return [];
  // The same files can fail on another branch.
  if (versions.at(-1)?.via === 'retarget') return [];
  return tx.db.testRuns.find({
    review: id,
    version: versions.length - 1,
    status: 'pass',
    ...OF_VERSIONS,
  });
}

const NOT_STARTED: Omit<StoredRun, 'id' | 'review' | 'version' | keyof PlannedRun> = {
  status: 'notstarted',
  startTime: null,
  completedTime: null,
  messages: [],
  url: null,
  findings: 0,
  digest: null,
};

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
  if (pass) {
    const { candidate: _tested, ...result } = pass;
    return carryResults(tx, pass, { ...result, ...own, isCarried: true });
  }
  const run: StoredRun = { ...NOT_STARTED, ...own };
  return starts === 'byHand' ? run : started(tx, run);
}

async function addMissingRuns(
  tx: Transaction,
  id: number,
  which: 'all' | 'blocking',
  passedOnTree: number[] = [],
): Promise<void> {
  const review = await loadReview(tx, id);
  const missing = missingRuns(review, tx.actor.directory).filter(
    ({ blocks }) => blocks || which === 'all',
  );
  if (missing.length === 0) return;
  const passes = [
    ...(await tx.db.testRuns.find({ id: { $in: passedOnTree } })),
    ...(await standingPasses(tx, review)),
  ];
  const runs: StoredRun[] = [];
  for (const planned of missing) runs.push(await createRun(tx, review, planned, passes));
  await saveRuns(tx, review, runs, null);
}

/** In the version's own transaction, so that nobody can approve it before its tests block that. */
async function testNewVersion(tx: Transaction, review: Review, passes?: number[]): Promise<void> {
  await addMissingRuns(tx, review.id, 'all', passes);
  await startDeploy(tx, review);
}

async function testCandidate(
  tx: Transaction,
  { tests, ...tested }: EventData<'candidate.untested'>,
): Promise<void> {
  const runs: StoredRun[] = [];
  for (const test of tests) {
    const id = await nextId(tx, 'testRun');
    runs.push(await started(tx, { ...NOT_STARTED, ...test, ...tested, id }));
  }
  await saveRuns(tx, await loadReview(tx, tested.review), runs, null);
}

export const testRunReactions: Reactions = {
  'candidate.untested': (tx, data) => testCandidate(unrestricted(tx), data),

  'review.added': (tx, { review }) => testNewVersion(unrestricted(tx), review),

  async 'review.updated'(acting, { review, cause, previousTab }): Promise<void> {
    const tx = unrestricted(acting);
    const { kind } = cause;
    if (kind === 'committed') return testNewVersion(tx, review, cause.passes);
    if (kind === 'versionAdded') return testNewVersion(tx, review);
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
  await db.coverage.delete({ review });
}
