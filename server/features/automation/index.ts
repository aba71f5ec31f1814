export { findingBroadcasts, findingRooms, postFindings } from './findings/index.ts';
export { failOverdue, recordRun, runsByVersion, testRunRoutes } from './test-runs/index.ts';
export {
  createDefinition,
  createWorkflow,
  storeHandedOverDefinition,
  storeHandedOverWorkflow,
  workflowRoutes,
} from './workflows/index.ts';
