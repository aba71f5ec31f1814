import type { CallReply } from '../../../models/contracts/calls.ts';
import type { Job } from '../../../models/contracts/jobs/jobs.ts';
import { loadSpec } from '../../../models/db/job-spec.ts';
import { presentJob } from '../../../models/rules/jobs/jobs.ts';
import type { Context } from '../../core/context.ts';
import { route } from '../../http/route.ts';
import { createJob, editJob } from './commands.ts';
import { listProjectJobs } from './project-jobs.ts';
import { listJobs, loadJob } from './queries.ts';
import { editSpec } from './spec.ts';

async function one(ctx: Context, job: Job): Promise<CallReply<'GET /jobs/:id'>> {
  return { jobs: [presentJob(await loadSpec(ctx), job)] };
}

export const jobRoutes = [
  route('GET /projects/:id/jobs', (ctx, { params, query }) =>
    listProjectJobs(ctx, params.id, query),
  ),

  route('GET /jobs', (ctx, { query }) => listJobs(ctx, query)),
  route('POST /jobs', async (ctx, { body }) => one(ctx, await createJob(ctx, body))),
  route('GET /jobs/:id', async (ctx, { params }) => one(ctx, await loadJob(ctx, params.id))),
  route('PATCH /jobs/:id', async (ctx, { params, body }) =>
    one(ctx, await editJob(ctx, params.id, body)),
  ),
  route('GET /jobspec', async (ctx) => ({ spec: await loadSpec(ctx) })),
  route('PUT /jobspec', async (ctx, { body }) => ({ spec: await editSpec(ctx, body) })),
];
