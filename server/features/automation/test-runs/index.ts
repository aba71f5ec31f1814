export { listRuns, recordRun, runsByVersion } from './commands.ts';
export { asRunner, type Callback, loadRunFor } from './report.ts';
export { testRunRoutes } from './routes.ts';
export { saveFindings, saveRuns } from './store.ts';
export { failOverdue } from './time-limit.ts';
