import type {
  NewRun,
  RunEdit,
  TestRun,
} from '../../../../models/contracts/automation/test-runs.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import type { StoredRun } from '../../../../models/db/schemas/automation.ts';
import { authorize, signedIn } from '../../../access/policy.ts';
import { digest } from '../../../access/secrets.ts';
import { now } from '../../../core/clock.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict, NotFound, Unprocessable } from '../../../core/errors.ts';
import { nextId } from '../../../core/ids.ts';
import { findReview, loadReview, transactOnReview } from '../../reviews/index.ts';
import { templateFor } from './call-runner.ts';
import { storeReport } from './report.ts';
import { clearResults } from './results.ts';
import { OF_VERSIONS, publicTitleOf, saveRuns, started } from './store.ts';

export function versionOf({ id, versions }: Review, version = versions.length): number {
  if (version > versions.length) throw new Unprocessable(`Review ${id} has no version ${version}.`);
  return version;
}

export async function listRuns(ctx: Context, id: number, asked?: number): Promise<TestRun[]> {
  const version = versionOf(await loadReview(ctx, id), asked);
  return ctx.db.testRuns.find({ review: id, version, ...OF_VERSIONS }, { sort: { id: 1 } });
}

/** The runs with these ids that the actor may see. */
export async function findRuns(ctx: Context, ids: readonly number[]): Promise<TestRun[]> {
  const runs = await ctx.db.testRuns.find({ id: { $in: ids } }, { sort: { id: 1 } });
  const visible = new Set<number>();
  for (const id of new Set(runs.map(({ review }) => review))) {
    if (await findReview(ctx, id)) visible.add(id);
  }
  return runs.filter(({ review }) => visible.has(review));
}

async function loadRun({ db }: Context, review: Review, id: number): Promise<StoredRun> {
  const run = await db.testRuns.findOne({ id, review: review.id });
  if (!run) throw new NotFound(`Review ${review.id} has no test run ${id}.`);
  return run;
}

export function startRun(ctx: Context, id: number, runId: number): Promise<TestRun> {
  return transactOnReview(ctx, id, async (tx, review) => {
    authorize(tx.actor, 'testRun.start', review);
    const current = await loadRun(tx, review, runId);
    if (current.candidate) throw new Conflict('Only the commit queue starts its own runs.');
    if (current.version !== review.versions.length) {
      throw new Conflict('Only the tests of the latest version can be started.');
    }
    if (current.status === 'running') throw new Conflict('That test is already running.');
    templateFor(tx, current);

    await clearResults(tx, current);
    const run = await started(tx, current);
    const title = publicTitleOf(tx, review, run);
    await saveRuns(tx, review, [run], { title, status: 'running', byHand: true });
    return run;
  });
}

/** Stops waiting for a runner that never reports. Its later reports are refused. */
export function stopRun(ctx: Context, id: number, runId: number): Promise<TestRun> {
  return transactOnReview(ctx, id, async (tx, review) => {
    authorize(tx.actor, 'testRun.stop', review);
    const run = await loadRun(tx, review, runId);
    if (run.status !== 'running') throw new Conflict('That test is not running.');

    const messages = [`${signedIn(tx.actor)} stopped waiting for its result.`];
    return storeReport(tx, review, run, { status: 'fail', messages, digest: null });
  });
}

function changesIn({ uuid, ...edit }: RunEdit): Partial<StoredRun> {
  return { ...edit, digest: uuid && digest(uuid) };
}

export function recordRun(
  ctx: Context,
  id: number,
  { version, ...input }: NewRun,
): Promise<TestRun> {
  return transactOnReview(ctx, id, async (tx, review) => {
    authorize(tx.actor, 'testRun.record');
    const blank: StoredRun = {
      id: await nextId(tx, 'testRun'),
      review: id,
      version: versionOf(review, version),
      test: input.test,
      title: tx.actor.directory.testDefinitions.get(Number(input.test))?.name ?? input.test,
      scope: [],
      per: null,
      status: 'notstarted',
      startTime: now(),
      completedTime: null,
      messages: [],
      url: null,
      findings: 0,
      digest: null,
    };
    return storeReport(tx, review, blank, changesIn(input));
  });
}

export function editRun(ctx: Context, id: number, run: number, edit: RunEdit): Promise<TestRun> {
  return transactOnReview(ctx, id, async (tx, review) => {
    authorize(tx.actor, 'testRun.record');
    return storeReport(tx, review, await loadRun(tx, review, run), changesIn(edit));
  });
}

/** The ids of a review's runs, for each of its versions. The caller may see the review. */
export async function runsByVersion({ db }: Context, review: number): Promise<number[][]> {
  const ids: number[][] = [];
  for (const { id, version } of await db.testRuns.find(
    { review, ...OF_VERSIONS },
    { sort: { id: 1 } },
  )) {
    ids[version - 1] = [...(ids[version - 1] ?? []), id];
  }
  return ids;
}
