export { checkStream, listActivity } from './queries.ts';
export { logActivity } from './reactions.ts';
export { activityRoutes } from './routes.ts';
