// Whether a commit has passed the tests that it needs, and starting those that are due.
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import type { Candidate, StoredEntry } from '../../../../models/db/schemas/landing.ts';
import { namesCommit } from '../../../../models/rules/automation/call-templates.ts';
import {
  landingRuns,
  type PlannedRun,
  secretOwnerOf,
} from '../../../../models/rules/automation/test-runs.ts';
import { candidateName } from '../../../../models/rules/landing/queue.ts';
import { type Verdict, verdictOn } from '../../../../models/rules/landing/verdicts.ts';
import { headVersion } from '../../../../models/rules/reviews/reviews.ts';
import type { Context } from '../../../core/context.ts';
import { openFields } from '../../../core/sealed-fields.ts';
import { transact } from '../../../core/transact.ts';
import { runsOnTree } from '../../reviews/index.ts';

/** One verdict for each test that the actor needs passed to land a review as `commit`. */
export async function verdictsOn(
  ctx: Context,
  review: Review,
  { commit, entry }: { commit: string; entry: number | null },
): Promise<Verdict[]> {
  const tests = landingRuns(review, ctx.actor.directory, ctx.actor.id);
  if (tests.length === 0) return [];
  const tree = await ctx.app.depots.open(review.depot).treeOf(commit);
  const runs = await runsOnTree(ctx, review, tree);
  const retries = ctx.app.settings.reviews.queue_retries;
  return tests.map((test) => verdictOn(test, runs, { entry, retries }));
}

/** The ids of the runs that passed, or null unless every test has. */
export function passesAmong(verdicts: readonly Verdict[]): number[] | null {
  const passes = verdicts.flatMap(({ status, run }) => (status === 'pass' && run ? run.id : []));
  return passes.length === verdicts.length ? passes : null;
}

function fetchesCandidates({ app, actor }: Context, { test }: PlannedRun): boolean {
  const definition = actor.directory.testDefinitions.get(Number(test));
  if (!definition) return false;
  return namesCommit(openFields(app, secretOwnerOf(definition), definition.sealed, 'form'));
}

/**
 * Starts the tests that are due, and returns the verdicts as they are then. A test stays due if its
 * runner can only fetch the review's version, and that is not the candidate's tree.
 */
export async function testCandidate(
  ctx: Context,
  entry: StoredEntry,
  review: Review,
  { number, commit, tree }: Candidate,
): Promise<Verdict[]> {
  const judge = (): Promise<Verdict[]> => verdictsOn(ctx, review, { commit, entry: entry.id });
  const verdicts = await judge();
  const due = verdicts.filter(({ status }) => status === 'due');
  if (due.length === 0 || verdicts.some(({ status }) => status === 'fail')) return verdicts;

  const versionTree = await ctx.app.depots.open(review.depot).treeOf(headVersion(review).commit);
  const tests = due
    .filter(({ test }) => versionTree === tree || fetchesCandidates(ctx, test))
    .map(({ test: { test, title, scope, per }, run: failed }) => ({
      ...{ test, title, scope, per },
      ...(failed && { isRetry: true as const }),
    }));
  if (tests.length === 0) return verdicts;

  const ref = `refs/reviews/${review.id}/${candidateName(number)}`;
  const candidate = { entry: entry.id, depot: review.depot, ref, commit, tree };
  const data = { review: review.id, version: review.versions.length, candidate, tests };
  await transact(ctx, (tx) => tx.record({ type: 'candidate.untested', data }));
  return judge();
}

/** How long the slowest of a review's tests took when it last passed. */
export async function expectedSecondsFor(ctx: Context, review: Review): Promise<number | null> {
  const durations: number[] = [];
  for (const { test } of landingRuns(review, ctx.actor.directory, ctx.actor.id)) {
    const last = await ctx.db.testRuns.findOne({ test, status: 'pass' }, { sort: { id: -1 } });
    if (!last?.startTime || !last.completedTime) return null;
    durations.push(last.completedTime - last.startTime);
  }
  return Math.max(0, ...durations);
}
