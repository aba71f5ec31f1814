import type { JobFilter, JobPage } from '../../../models/contracts/jobs/jobs.ts';
import type { Context } from '../../core/context.ts';
import { loadProject } from '../people/index.ts';
import { listJobs } from './queries.ts';

export async function listProjectJobs(
  ctx: Context,
  id: string,
  filter: JobFilter,
): Promise<JobPage> {
  const { jobview } = loadProject(ctx, id);
  const page = await listJobs(ctx, filter, jobview);
  return jobview ? page : { ...page, jobs: [] };
}
