import type { Feature } from '../feature.ts';
import { jobBroadcasts, jobRooms } from './live.ts';
import { jobRoutes } from './routes.ts';

export const jobs = {
  owns: ['jobs', 'jobSpecs'],
  routes: jobRoutes,
  rooms: jobRooms,
  broadcasts: jobBroadcasts,
} satisfies Feature;
