export { callRunner } from './call-runner.ts';
export { listRuns, recordRun, runsByVersion } from './commands.ts';
export { callDeployer } from './deploy.ts';
export { testRunBroadcasts, testRunRooms } from './live.ts';
export { testNewVersion } from './reactions.ts';
export { asRunner, type Callback, loadRunFor } from './report.ts';
export { deployRoutes, testRunRoutes } from './routes.ts';
export { saveFindings, saveRuns } from './store.ts';
export { failOverdue } from './time-limit.ts';
