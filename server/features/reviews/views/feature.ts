import type { Feature } from '../../feature.ts';
import { viewBroadcasts, viewRooms } from './live.ts';
import { viewRoutes } from './routes.ts';

export const views = {
  owns: ['savedViews'],
  routes: viewRoutes,
  rooms: viewRooms,
  broadcasts: viewBroadcasts,
} satisfies Feature;
