export { runArguments, versionArguments } from './arguments.ts';
export { checkMayRun } from './audience.ts';
export { templateFor } from './call-runner.ts';
export { listRuns, recordRun, runsByVersion } from './commands.ts';
export { asRunner, type Callback, loadRunFor } from './report.ts';
export { testRunRoutes, urlInQuery } from './routes.ts';
export { saveFindings, saveRuns } from './store.ts';
export { failOverdue, overdueReason } from './time-limit.ts';
