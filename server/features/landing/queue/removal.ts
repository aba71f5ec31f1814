// Why an entry cannot stay in the queue, and taking it out.
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import type { StoredEntry } from '../../../../models/db/schemas/landing.ts';
import { isHiddenRun, titleOf } from '../../../../models/rules/automation/test-runs.ts';
import type { Verdict } from '../../../../models/rules/landing/verdicts.ts';
import type { Requirement } from '../../../../models/rules/reviews/requirements/standards.ts';
import { explainRequirement } from '../../../../models/rules/reviews/requirements/wording.ts';
import { bindingUnmet } from '../../../../models/rules/reviews/transitions.ts';
import { can } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import {
  type CommitFailure,
  committerFor,
  failCommit,
  transactOnReview,
} from '../../reviews/index.ts';
import { entryOf } from './store.ts';

/** The unmet requirements, other than those that the queue itself decides. */
export function unmetInQueue(ctx: Context, review: Review, isParentQueued: boolean): Requirement[] {
  return bindingUnmet(review, committerFor(ctx, review)).filter(
    ({ condition: { kind } }) => kind !== 'conflict' && !(kind === 'parent' && isParentQueued),
  );
}

/** Why a review cannot land, whatever its candidate's tests say. `ctx` is its committer's. */
export function obstacleFor(
  ctx: Context,
  review: Review,
  isParentQueued: boolean,
): CommitFailure | null {
  if (!can(ctx.actor, 'depot.write', review) || !can(ctx.actor, 'review.view', review)) {
    return { error: 'Whoever put it in the commit queue may no longer commit it.' };
  }
  // After an update, the version's own tests may be running again.
  const lost = unmetInQueue(ctx, review, isParentQueued).find(
    ({ condition }) => condition.kind !== 'test' || condition.status !== 'running',
  );
  if (!lost) return null;
  return { error: `It left the commit queue: ${explainRequirement(lost, review.branch)}.` };
}

export function describeFailure(
  ctx: Context,
  review: Review,
  { test, run }: Verdict,
): CommitFailure {
  const { directory, sees } = committerFor(ctx, review);
  const place = `in the commit queue, on this review merged with ${review.branch}`;
  if (isHiddenRun(test, directory, sees)) return { error: `A private test failed ${place}.` };
  const error = [`The test ${titleOf(test, directory)} failed ${place}.`, ...(run?.messages ?? [])];
  return { error: error.join(' '), url: run?.url ?? undefined };
}

/** Its author and committer are told why. */
export function removeEntry(
  system: Context,
  entry: StoredEntry,
  reason: CommitFailure,
): Promise<void> {
  return transactOnReview(system, entry.review, async (tx, review) => {
    if ((await entryOf(tx, review.id))?.id === entry.id) await failCommit(tx, review, reason);
  });
}
