import { HOUR } from '../../../../models/rules/durations.ts';
import type { Feature } from '../../feature.ts';
import { catchUp } from './catch-up.ts';
import { wallBroadcasts, wallRooms } from './live.ts';
import { wallProjection } from './projection.ts';
import { eraseWallReview } from './reviews.ts';
import { wallRoutes } from './routes.ts';

export const wall = {
  owns: ['wallReviews', 'pairings', 'displayLinks'],
  routes: wallRoutes,
  rooms: wallRooms,
  broadcasts: wallBroadcasts,
  projection: wallProjection,
  preload: ({ db }, reviews) => db.wallReviews.preload(reviews),
  periodicJobs: [{ everySeconds: HOUR, run: catchUp }],
  erase: eraseWallReview,
} satisfies Feature;
