import { type FixChoice, MAX_JOBS_AT_ONCE } from '../../../../models/contracts/jobs/jobs.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { jobsNamedIn } from '../../../../models/rules/jobs/jobs.ts';
import { headVersion } from '../../../../models/rules/reviews/reviews.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import type { Reactions } from '../../../core/reactions.ts';
import { transact } from '../../../core/transact.ts';
import type { TaskHandler } from '../../../queue/tasks.ts';
import { holderOfChange, holderOfReview } from './holders.ts';
import { jobsOn, link, unlink } from './store.ts';

/** The jobs that a change's trailers name. A transaction must stay short, so only so many count. */
async function namedBy({ db }: Context, id: number | undefined): Promise<number[]> {
  const change = id === undefined ? null : await db.changes.findOne({ id });
  return jobsNamedIn(change?.description ?? '').slice(0, MAX_JOBS_AT_ONCE);
}

/** Applies only the trailers that this version adds or removes, so that manual links stay. */
async function followVersion(tx: Transaction, review: Review): Promise<void> {
  const holder = holderOfReview(review);
  const { change, source } = headVersion(review);
  const before = await namedBy(tx, review.versions.at(-2)?.change);
  const named = await namedBy(tx, change);
  const dropped = before.filter((job) => !named.includes(job));
  await unlink(tx, holder, dropped, [review.id]);

  const shelves = [change, source ?? change];
  const brought = await jobsOn(tx, shelves);
  await unlink(tx, holder, brought, shelves);
  await link(tx, holder, [...brought, ...named.filter((job) => !before.includes(job))]);
}

/** Hands a review's jobs to its commit: those chosen, or else all, and any that its message adds. */
async function followCommit(tx: Transaction, review: Review, choice?: FixChoice): Promise<void> {
  const holder = holderOfReview(review);
  const own = await jobsOn(tx, [review.id]);
  await unlink(tx, holder, own, [review.id]);

  // Without a choice, it is a change that was submitted earlier and has had its trailers read.
  const named = choice ? await namedBy(tx, holder.id) : [];
  const reviewed = await namedBy(tx, review.versions.at(-2)?.change);
  const added = named.filter((job) => !reviewed.includes(job));
  await link(tx, holder, [...(choice?.jobs ?? own), ...added], choice?.status);
}

/** A review's jobs follow its versions and its commit. */
export const fixReactions: Reactions = {
  async 'review.added'(tx, { review }): Promise<void> {
    if (review.pending) await followVersion(tx, review);
  },
  async 'review.updated'(tx, { review, cause }): Promise<void> {
    if (cause.kind === 'committed') await followCommit(tx, review, cause.fixes);
    if (cause.kind !== 'versionAdded') return;
    await (review.pending ? followVersion(tx, review) : followCommit(tx, review));
  },
};

/** Closes the jobs that pushed commits name. Running it again changes nothing. */
export const fixNamedJobs: TaskHandler<'jobs.fix'> = {
  async run(ctx, { changes }): Promise<void> {
    for (const id of changes) {
      await transact(ctx, async (tx) => {
        const change = await tx.db.changes.findOne({ id });
        if (change) await link(tx, holderOfChange(change), await namedBy(tx, id));
      });
    }
  },
};
