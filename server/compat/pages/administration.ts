import { z } from 'zod';
import { blankable, Flag } from '../../../models/contracts/primitives.ts';
import { ABOUT, listTasks, loadStatus, readLog, startWorker } from '../../features/admin/index.ts';
import { besidePage, routeWith } from '../../http/route.ts';

/** The calls that Swarm's about, info and home pages make, outside `/api`. */
export const administrationRoutes = [
  besidePage(routeWith('GET /about', { summary: 'Name the product' }, async () => ABOUT)),

  besidePage(
    routeWith('GET /info/log', { summary: 'Read the latest log entries' }, async (ctx) => ({
      entries: await readLog(ctx),
    })),
  ),

  routeWith('GET /queue/status', { summary: 'Count the workers' }, loadStatus),
  routeWith('GET /queue/tasks', { summary: 'List the tasks' }, listTasks),

  routeWith(
    'GET /queue/worker',
    {
      summary: 'Start a worker, if a slot is free',
      writes: true,
      query: z.object({ retire: blankable(Flag) }),
    },
    async (ctx, { query }) => {
      const { workers, maxWorkers } = await loadStatus(ctx);
      // If every worker slot is taken, this only looks for due tasks.
      await startWorker(ctx, query.retire || workers === maxWorkers);
      return loadStatus(ctx);
    },
  ),
];
