// Whatever a branch's rules and workflows allow, no push commits a review past its blocking tests.
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { landingRuns, planRuns } from '../../../../models/rules/automation/test-runs.ts';
import { can } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { Forbidden } from '../../../core/errors.ts';
import type { Commit } from '../../../depot/depot.ts';
import {
  commitsById,
  findPushedLandings,
  honoursKeywords,
  type PushedLanding,
} from '../../reviews/index.ts';
import { verdictsOn } from '../queue/index.ts';
import type { Submit } from './arrivals.ts';
import { type BranchMove, mayGoPast, reasonToBypass } from './branch-rules.ts';

type Commits = ReadonlyMap<string, Commit>;

/** `id`, and those of `commits` that build on it. Parents come first in `commits`. */
function descendantsOf(commits: Commits, id: string): Set<string> {
  const found = new Set([id]);
  for (const commit of commits.values()) {
    if (commit.parents.some((parent) => found.has(parent))) found.add(commit.id);
  }
  return found;
}

/** The commit whose tree `id` lands as: the earliest first parent that has it and the branch's head. */
function landingOf(commits: Commits, { from, to }: Submit, id: string): string {
  const [having, ahead] = [descendantsOf(commits, id), descendantsOf(commits, from ?? to)];
  const hasBoth = (one: string): boolean => having.has(one) && (ahead.has(one) || !ahead.has(to));
  let landing = to;
  for (let at = commits.get(to); at && hasBoth(at.id); at = commits.get(at.parents[0] ?? '')) {
    landing = at.id;
  }
  return landing;
}

function wouldCommit(ctx: Context, { review, byKeyword }: PushedLanding): boolean {
  return !byKeyword || (honoursKeywords(ctx) && can(ctx.actor, 'review.view', review));
}

async function hasPassed(ctx: Context, review: Review, commit: string): Promise<boolean> {
  const verdicts = await verdictsOn(ctx, review, { commit, entry: null });
  const unpassed = verdicts.filter(({ status }) => status !== 'pass');
  if (!ctx.app.settings.reviews.disable_commit) return unpassed.length === 0;
  // Without commits there is no queue, so only a test that runs on versions could ever pass.
  const ofVersions = planRuns(review, ctx.actor.directory).map(({ test }) => test);
  return unpassed.every(({ test: { test } }) => !ofVersions.includes(test));
}

function refusalFor(ctx: Context, submit: Submit, { id }: Review, commit: string): Forbidden {
  const canBypass = !submit.isEdit && mayGoPast(ctx, submit);
  const offer = canBypass ? ', unless you push with -o bypass="your reason"' : '';
  const version = submit.isEdit
    ? 'Save this as a version of it, and wait for its tests.'
    : `Have that tree tested first: git push origin ${commit}:refs/reviews/${id}`;
  const wayOut = ctx.app.settings.reviews.disable_commit
    ? version
    : 'Commit the review in Waggle, which tests it first.';
  return new Forbidden(
    `Review ${id} lands only once its blocking tests have passed on this very tree${offer}. ${wayOut}`,
  );
}

/** Refuses a move that would commit an untested review. Returns the reason if it goes past that. */
export async function checkBlockingTests(ctx: Context, move: BranchMove): Promise<string | null> {
  const { from, to } = move;
  if (from === null || to === null || move.hasReviews === false) return null;
  const { directory, id: user } = ctx.actor;
  const tested = (await findPushedLandings(ctx, move, { from, to })).filter(
    (one) => wouldCommit(ctx, one) && landingRuns(one.review, directory, user).length > 0,
  );
  if (tested.length === 0) return null;

  const submit = { ...move, to };
  const depot = ctx.app.depots.open(move.depot);
  const commits = await commitsById(depot, { heads: [to], excluding: [from] });
  for (const { review, commit } of tested) {
    const landing = landingOf(commits, submit, commit);
    if (await hasPassed(ctx, review, landing)) continue;
    return reasonToBypass(ctx, move, refusalFor(ctx, submit, review, landing));
  }
  return null;
}
