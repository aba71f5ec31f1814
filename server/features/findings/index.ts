export { recordFindingsApplied } from './apply.ts';
export { findingBroadcasts, findingRooms } from './live.ts';
export { findingRoutes } from './routes.ts';
