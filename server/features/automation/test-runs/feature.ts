import type { Feature } from '../../feature.ts';
import { callRunner } from './call-runner.ts';
import { callDeployer } from './deploy.ts';
import { restartInterrupted } from './interrupted.ts';
import { testRunBroadcasts, testRunRooms } from './live.ts';
import { eraseRuns, testRunReactions } from './reactions.ts';
import { deployRoutes, testRunRoutes } from './routes.ts';
import { failOverdue } from './time-limit.ts';

export const testRuns = {
  owns: ['testRuns', 'findings', 'coverage'],
  routes: testRunRoutes,
  pageRoutes: deployRoutes,
  rooms: testRunRooms,
  broadcasts: testRunBroadcasts,
  reactions: [testRunReactions],
  tasks: { 'test.call': callRunner, 'deploy.call': callDeployer },
  periodicJobs: [
    { everySeconds: 10, run: failOverdue },
    { everySeconds: 10, run: restartInterrupted },
  ],
  erase: eraseRuns,
} satisfies Feature;
