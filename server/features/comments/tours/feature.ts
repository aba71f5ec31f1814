import type { Feature } from '../../feature.ts';
import { tourBroadcasts, tourRooms } from './live.ts';
import { tourRoutes } from './routes.ts';

export const tours = {
  owns: ['tours'],
  routes: tourRoutes,
  rooms: tourRooms,
  broadcasts: tourBroadcasts,
  erase: ({ db }, { review }) => db.tours.delete({ review }),
} satisfies Feature;
