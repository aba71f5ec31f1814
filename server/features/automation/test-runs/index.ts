export { runArguments, versionArguments } from './arguments.ts';
export { checkMayRun } from './audience.ts';
export { templateFor } from './call-runner.ts';
export { editRun, recordRun, runsByVersion, versionOf } from './commands.ts';
export { asRunner, type Callback, loadRunFor } from './report.ts';
export {
  clearResults,
  listReportingRuns,
  loadResults,
  saveCoverage,
  saveResults,
  shownOf,
} from './results.ts';
export { testRunRoutes, urlInQuery } from './routes.ts';
export { saveRuns } from './store.ts';
export { failOverdue, overdueReason } from './time-limit.ts';
