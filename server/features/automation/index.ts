export { findingBroadcasts, findingRooms, postFindings, readPosted } from './findings/index.ts';
export {
  editRun,
  failOverdue,
  recordRun,
  runsByVersion,
  testRunRoutes,
} from './test-runs/index.ts';
export {
  createDefinition,
  createWorkflow,
  storeHandedOverDefinition,
  storeHandedOverWorkflow,
  workflowRoutes,
} from './workflows/index.ts';
