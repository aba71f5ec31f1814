import type { Job, JobFilter, JobPage } from '../../../models/contracts/jobs/jobs.ts';
import { loadSpec } from '../../../models/db/job-spec.ts';
import { isTimeout } from '../../../models/db/table.ts';
import { type JobQuery, parseJobQuery } from '../../../models/rules/jobs/job-query.ts';
import {
  CODES,
  DEFAULT_SPEC,
  jobId,
  presentJob,
  usersOf,
} from '../../../models/rules/jobs/jobs.ts';
import { MAX_PAGE, PAGE_SIZE } from '../../../models/rules/rooms.ts';
import { authorize } from '../../access/policy.ts';
import type { Context } from '../../core/context.ts';
import { NotFound } from '../../core/errors.ts';
import { filterFor } from './filter.ts';

const QUERY_SECONDS = 5;

/**
 * The palette searches on every keystroke, so it looks only through this many of the newest jobs.
 */
const PALETTE_DEPTH = 5000;

const NEWEST_FIRST = { sort: { number: -1 } } as const;

export async function loadJob(ctx: Context, number: number): Promise<Job> {
  authorize(ctx.actor, 'site.view');
  const job = await ctx.db.jobs.findOne({ number });
  if (!job) throw new NotFound(`There is no job ${jobId(number)}.`);
  return job;
}

export async function usersOfJob(ctx: Context, number: number): Promise<string[]> {
  return usersOf(await loadSpec(ctx), await loadJob(ctx, number));
}

/** One page, newest first, of the jobs that meet both the query and a project's `jobview`. */
export async function listJobs(ctx: Context, filter: JobFilter, jobview = ''): Promise<JobPage> {
  authorize(ctx.actor, 'site.view');
  const { q = '', after, max = PAGE_SIZE } = filter;
  const spec = await loadSpec(ctx);
  const refused = (error: string): JobPage => ({ jobs: [], spec, errors: [error] });

  const [view, asked] = [parseJobQuery(jobview, spec), parseJobQuery(q, spec)];
  if ('error' in view) return refused(`The project's job view needs mending. ${view.error}`);
  if ('error' in asked) return refused(asked.error);

  const wanted = filterFor({ kind: 'and', of: [view.query, asked.query] }, spec);
  try {
    const jobs = await ctx.db.jobs.find(
      { ...wanted, ...(after && { number: { $lt: after } }) },
      { ...NEWEST_FIRST, limit: Math.min(max, MAX_PAGE), maxTimeMS: QUERY_SECONDS * 1000 },
    );
    return { jobs: jobs.map((job) => presentJob(spec, job)), spec, errors: [] };
  } catch (error) {
    if (!isTimeout(error)) throw error;
    return refused(`The query took more than ${QUERY_SECONDS} seconds. Name fields to narrow it.`);
  }
}

/** The newest jobs that have all of these words, taken as they are, in their ids or descriptions. */
export async function jobsWithWords(ctx: Context, words: string[], limit: number): Promise<Job[]> {
  const newest = await ctx.db.jobs.findOne({}, NEWEST_FIRST);
  if (!newest) return [];
  const of = words.map((word): JobQuery => ({ kind: 'match', field: null, parts: [word] }));
  const fields = DEFAULT_SPEC.fields.filter(
    ({ code }) => code === CODES.id || code === CODES.description,
  );
  const wanted = filterFor({ kind: 'and', of }, { ...DEFAULT_SPEC, fields });
  const recent = { number: { $gt: newest.number - PALETTE_DEPTH } };
  return ctx.db.jobs.find({ ...wanted, ...recent }, { ...NEWEST_FIRST, limit });
}
