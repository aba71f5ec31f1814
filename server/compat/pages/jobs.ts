import { z } from 'zod';
import { JobFilter, JobNumbers, type JobPage } from '../../../models/contracts/jobs/jobs.ts';
import { IdParams } from '../../../models/contracts/primitives.ts';
import { listJobs, listProjectJobs } from '../../features/jobs/index.ts';
import { addFixes, deleteFixes, linkedJobs } from '../../features/reviews/index.ts';
import { besidePage, type Route, routeWith } from '../../http/route.ts';

function inPageShape({ jobs, spec, errors }: JobPage): object {
  return {
    jobs: jobs.map((job) => ({
      ...job.fields,
      __id: job.id,
      __status: job.status,
      __description: job.description,
      __createdBy: job.createdBy,
      __createdDate: job.created,
      __modifiedBy: job.modifiedBy,
      __modifiedDate: job.modified,
    })),
    spec: Object.fromEntries(spec.fields.map(({ name, ...field }) => [name, field])),
    errors,
  };
}

const allJobs = routeWith(
  'GET /jobs',
  { summary: 'Find jobs', query: JobFilter },
  async (ctx, { query }) => inPageShape(await listJobs(ctx, query)),
);

const projectJobs = routeWith(
  'GET /projects/:id/jobs',
  { summary: "Find a project's jobs", params: z.object({ id: z.string() }), query: JobFilter },
  async (ctx, { params, query }) => inPageShape(await listProjectJobs(ctx, params.id, query)),
);

function fixRoute(verb: 'add' | 'delete', edit: typeof addFixes): Route {
  return routeWith(
    `POST /changes/:id/fixes/${verb}`,
    { summary: 'Link or unlink jobs', params: IdParams, body: z.object({ jobs: JobNumbers }) },
    async (ctx, { params, body }) => {
      await edit(ctx, params.id, body.jobs);
      return { isValid: true, jobs: await linkedJobs(ctx, params.id) };
    },
  );
}

/** The calls of Swarm's job list and job dialog. */
export const jobPageRoutes = [
  besidePage(allJobs),
  besidePage(projectJobs),
  fixRoute('add', addFixes),
  fixRoute('delete', deleteFixes),
];
