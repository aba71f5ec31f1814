import type { Feature } from '../../feature.ts';
import { contentRoutes } from './content-routes.ts';
import { browserBroadcasts, browserRooms } from './live.ts';
import { fileRoutes } from './routes.ts';

export const files = {
  routes: [...contentRoutes, ...fileRoutes],
  rooms: browserRooms,
  broadcasts: browserBroadcasts,
} satisfies Feature;
