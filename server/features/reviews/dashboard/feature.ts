import type { Feature } from '../../feature.ts';
import { dashboardBroadcasts, dashboardRooms } from './live.ts';
import { dashboardRoutes } from './routes.ts';

export const dashboard = {
  routes: dashboardRoutes,
  rooms: dashboardRooms,
  broadcasts: dashboardBroadcasts,
} satisfies Feature;
