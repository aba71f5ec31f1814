export { dashboardBroadcasts, dashboardRooms } from './live.ts';
export { dashboardRoutes } from './routes.ts';
