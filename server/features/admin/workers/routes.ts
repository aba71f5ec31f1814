import { route } from '../../../http/route.ts';
import { loadStatus } from './status.ts';
import { dismissTask, listTasks, retryTask } from './tasks.ts';
import { pingHooks, retireWorker, startWorker } from './workers.ts';

export const workerRoutes = [
  route('GET /queue', async (ctx) => ({ status: await loadStatus(ctx) })),

  route('POST /queue/ping', async (ctx) => {
    await pingHooks(ctx);
    return { status: await loadStatus(ctx) };
  }),

  route('POST /queue/workers', async (ctx, { body }) => {
    await startWorker(ctx, body.untilEmpty);
    return { status: await loadStatus(ctx) };
  }),

  route('DELETE /queue/workers', async (ctx) => {
    await retireWorker(ctx);
    return { status: await loadStatus(ctx) };
  }),

  route('GET /queue/tasks', listTasks),

  route('POST /queue/failed/:id/retry', async (ctx, { params }) => {
    await retryTask(ctx, params.id);
    return {};
  }),

  route('DELETE /queue/failed/:id', async (ctx, { params }) => {
    await dismissTask(ctx, params.id);
    return {};
  }),
];
