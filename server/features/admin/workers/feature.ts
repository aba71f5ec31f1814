import { MINUTE } from '../../../../models/rules/durations.ts';
import { eraseFailures } from '../../../queue/failures.ts';
import type { Feature } from '../../feature.ts';
import { workerBroadcasts, workerRooms } from './live.ts';
import { workerRoutes } from './routes.ts';

export const workers = {
  owns: ['processes', 'queueReports'],
  routes: workerRoutes,
  rooms: workerRooms,
  broadcasts: workerBroadcasts,
  periodicJobs: [
    { everySeconds: 2, run: ({ app }) => app.heartbeat.beat() },
    // For what a process that died has left.
    { everySeconds: 5, run: ({ app }) => app.projector.catchUp() },
    { everySeconds: MINUTE, run: ({ app }) => app.heartbeat.ping() },
  ],
  erase: eraseFailures,
} satisfies Feature;
