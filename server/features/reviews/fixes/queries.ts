import type { FixView, LinkedJob } from '../../../../models/contracts/jobs/jobs.ts';
import { descriptionOf, jobId, statusOf } from '../../../../models/rules/jobs/jobs.ts';
import { splitDescription } from '../../../../models/rules/reviews/descriptions.ts';
import { can } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { loadJob } from '../../jobs/index.ts';
import { visibleChanges } from '../../repositories/index.ts';
import { loadHolder } from './holders.ts';

/** The jobs of a change or a review, oldest first. */
export async function linkedJobs(ctx: Context, id: number): Promise<LinkedJob[]> {
  const { all } = await loadHolder(ctx, id);
  const fixes = await ctx.db.fixes.find({ change: { $in: all } });
  const numbers = { $in: fixes.map(({ job }) => job) };
  const jobs = await ctx.db.jobs.find({ number: numbers }, { sort: { number: 1 } });
  const fixStatuses = new Map(fixes.map(({ job, status }) => [job, status]));
  return jobs.map((job) => ({
    job: jobId(job.number),
    link: `/jobs/${jobId(job.number)}`,
    fixStatus: fixStatuses.get(job.number) ?? '',
    description: descriptionOf(job),
    status: statusOf(job),
  }));
}

/** A job's fixes, as far as the actor may see them: reviews, then changes, newest first. */
export async function fixesOf(ctx: Context, job: number): Promise<FixView[]> {
  await loadJob(ctx, job);
  const holders = { id: { $in: await ctx.db.fixes.distinct('change', { job }) } };
  const reviews = await ctx.db.reviews.find(holders, { sort: { id: -1 } });
  const changes = await ctx.db.changes.find(holders, { sort: { id: -1 } });
  const ofReviews = reviews
    .filter((review) => can(ctx.actor, 'review.view', review))
    .map(({ id, description }) => ({ change: null, review: id, description, isCommitted: false }));
  const ofChanges = (await visibleChanges(ctx, changes)).map((change) => ({
    change: change.id,
    commit: change.commit,
    review: change.review,
    description: change.description,
    isCommitted: change.status === 'submitted',
  }));
  return [...ofReviews, ...ofChanges].map(({ description, ...fix }) => ({
    ...fix,
    title: splitDescription(description).title,
  }));
}
