export { activityBroadcasts, activityRooms } from './live.ts';
export {
  type ActivitySearch,
  countActivity,
  inStream,
  listActivity,
} from './queries.ts';
export { logActivity, unquoteErased } from './reactions.ts';
export { reportActivity } from './report.ts';
export { activityRoutes } from './routes.ts';
export { rssRouter } from './rss.ts';
