import { authorize } from '../../../access/policy.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { transact } from '../../../core/transact.ts';
import { loadJob } from '../../jobs/index.ts';
import { findReview, saveReview } from '../reviews/index.ts';
import { type Holder, loadHolder } from './holders.ts';
import { link, unlink } from './store.ts';

type Edit = (tx: Transaction, holder: Holder, jobs: readonly number[]) => Promise<void>;

function editFixes(ctx: Context, id: number, jobs: readonly number[], edit: Edit): Promise<void> {
  return transact(ctx, async (tx) => {
    const holder = await loadHolder(tx, id);
    authorize(tx.actor, 'job.link', holder);
    for (const number of jobs) await loadJob(tx, number);
    // The review is written too, so that a concurrent commit conflicts and cannot miss the fix.
    const review = await findReview(tx, holder.id);
    if (review) await saveReview(tx, review, review, { kind: 'jobsEdited' });
    await edit(tx, holder, jobs);
  });
}

/** `id` is a change or a review. If that is committed, the jobs are closed now. */
export function addFixes(ctx: Context, id: number, jobs: readonly number[]): Promise<void> {
  return editFixes(ctx, id, jobs, link);
}

export function deleteFixes(ctx: Context, id: number, jobs: readonly number[]): Promise<void> {
  return editFixes(ctx, id, jobs, unlink);
}
