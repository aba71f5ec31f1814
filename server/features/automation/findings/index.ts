export { recordFindingsApplied } from './apply.ts';
export { findingBroadcasts, findingRooms } from './live.ts';
export { postFindings } from './post.ts';
export { findingRoutes } from './routes.ts';
