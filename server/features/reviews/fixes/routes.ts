import { route } from '../../../http/route.ts';
import { addFixes, deleteFixes } from './commands.ts';
import { fixesOf, linkedJobs } from './queries.ts';

export const fixRoutes = [
  route('GET /jobs/:id/fixes', async (ctx, { params }) => ({
    fixes: await fixesOf(ctx, params.id),
  })),

  route('GET /changes/:id/jobs', async (ctx, { params }) => ({
    jobs: await linkedJobs(ctx, params.id),
  })),

  route('PUT /changes/:id/jobs/:job', async (ctx, { params }) => {
    await addFixes(ctx, params.id, [params.job]);
    return { jobs: await linkedJobs(ctx, params.id) };
  }),

  route('DELETE /changes/:id/jobs/:job', async (ctx, { params }) => {
    await deleteFixes(ctx, params.id, [params.job]);
    return { jobs: await linkedJobs(ctx, params.id) };
  }),
];
