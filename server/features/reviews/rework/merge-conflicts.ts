// Keeps track of whether each open review is behind its branch, and of where it conflicts.

import { isDeepStrictEqual } from 'node:util';
import type { MergeConflicts } from '../../../../models/contracts/reviews/readiness.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import type { BranchRef } from '../../../../models/rules/repositories/depot-path.ts';
import {
  mayConflict,
  summarizeConflicts,
} from '../../../../models/rules/reviews/merge-conflicts.ts';
import { headVersion, tabOf } from '../../../../models/rules/reviews/reviews.ts';
import { systemActor } from '../../../access/directory.ts';
import { now } from '../../../core/clock.ts';
import { type Context, contextFor, type Transaction } from '../../../core/context.ts';
import { NotFound } from '../../../core/errors.ts';
import type { Reactions } from '../../../core/reactions.ts';
import { transact } from '../../../core/transact.ts';
import type { Depot } from '../../../depot/depot.ts';
import { enqueueOnce, type TaskHandler } from '../../../queue/tasks.ts';
import { IN_TAB, saveReview, setChecked, transactOnReview } from '../reviews/index.ts';
import { rebaseTarget } from './rebase-target.ts';

/** After this many reviews, the branch's check goes to the back of the queue. */
const REVIEWS_PER_TASK = 20;

const UNCOMMITTED = { pending: true, ...IN_TAB.opened };

/** A branch has at most one check waiting, however often it moves. */
function requestCheck(tx: Transaction, { depot, branch }: BranchRef): Promise<string> {
  return enqueueOnce(tx, 'branch.check', { depot, branch });
}

/** One at a time, since a write to many would make the transaction forget every review it has read. */
async function uncheckChildren(tx: Transaction, parent: number): Promise<void> {
  for (const { id, checked } of await tx.db.reviews.find({ 'parent.id': parent })) {
    if (checked) await setChecked(tx, id, null);
  }
}

export const conflictReactions: Reactions = {
  async 'branches.moved'(tx, { depot, branches }): Promise<void> {
    const filter = { depot, branch: { $in: branches }, ...UNCOMMITTED };
    for (const branch of await tx.db.reviews.distinct('branch', filter)) {
      await requestCheck(tx, { depot, branch });
    }
  },
  async 'review.added'(tx, { review }): Promise<void> {
    if (review.pending) await requestCheck(tx, review);
  },
  async 'review.updated'(tx, { review, cause, previousTab }): Promise<void> {
    if (cause.kind === 'versionAdded') await uncheckChildren(tx, review.id);
    const isReopened = previousTab === 'closed' && tabOf(review) === 'opened';
    if (isReopened || cause.kind === 'versionAdded' || cause.kind === 'restacked') {
      await requestCheck(tx, review);
    }
  },
};

async function findConflicts(
  depot: Depot,
  review: Review,
  onto: string,
): Promise<MergeConflicts | null> {
  const { base, commit } = headVersion(review);
  if (base === null || base === onto) return null;
  const ours = await depot.changedFiles(base, commit);
  const isApart = !mayConflict(ours, await depot.changedFiles(base, onto));
  // Once `onto` has taken some of the review's commits, those are what Git merges from.
  if (isApart && (await depot.mergeBase(commit, onto, [base]))?.commit === base) {
    return summarizeConflicts([]);
  }
  const merged = await depot.mergeHistories({ base, onto, change: commit });
  return summarizeConflicts('conflicts' in merged ? merged.conflicts : []);
}

async function checkReview(ctx: Context, review: Review, head: string): Promise<void> {
  const onto = await rebaseTarget(ctx, review, head);
  const drift = await findConflicts(ctx.app.depots.open(review.depot), review, onto);

  await transactOnReview(ctx, review.id, async (tx, current) => {
    // A change that arrived during this check has already requested another.
    if (current.versions.length !== review.versions.length) return;
    if ((await rebaseTarget(tx, current, head)) !== onto) return;
    const checked = { time: now(), head };
    if (isDeepStrictEqual(drift, current.drift ?? null)) {
      await setChecked(tx, review.id, checked);
    } else {
      await saveReview(tx, current, { ...current, drift, checked }, { kind: 'drifted' });
    }
  }).catch((error: unknown) => {
    if (!(error instanceof NotFound)) throw error;
  });
}

/** Those that have waited longest go first, so that a busy branch leaves none out for good. */
async function checkSome(ctx: Context, { depot, branch }: BranchRef): Promise<void> {
  if ((await ctx.db.reviews.count({ depot, branch, ...UNCOMMITTED })) === 0) return;
  const head = (await ctx.app.depots.open(depot).branches()).get(branch);
  if (!head) return;
  const due = await ctx.db.reviews.find(
    { depot, branch, 'checked.head': { $ne: head }, ...UNCOMMITTED },
    { sort: { checked: 1, id: -1 }, limit: REVIEWS_PER_TASK },
  );
  for (const review of due) await checkReview(ctx, review, head);
  if (due.length === REVIEWS_PER_TASK) {
    await transact(ctx, (tx) => requestCheck(tx, { depot, branch }));
  }
}

export const checkBranch: TaskHandler<'branch.check'> = {
  run({ app }, place): Promise<void> {
    const line = `check ${place.depot} ${place.branch}`;
    // Saving a review works out whose turn it is, which takes knowing its projects.
    return app.mutex.run(line, async () =>
      checkSome(contextFor(app, await systemActor(app)), place),
    );
  },
};
