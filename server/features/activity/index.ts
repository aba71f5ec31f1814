export { activityBroadcasts, activityRooms } from './live.ts';
export { checkStream, listActivity } from './queries.ts';
export { logActivity, unquoteErased } from './reactions.ts';
export { activityRoutes } from './routes.ts';
export { rssRouter } from './rss.ts';
