import { HOUR } from '../../../../models/rules/durations.ts';
import type { Feature } from '../../feature.ts';
import { branchTask, catchUpBranches, eraseLanded } from './branches.ts';
import { catchUp } from './catch-up.ts';
import { wallBroadcasts, wallRooms } from './live.ts';
import { wallProjection } from './projection.ts';
import { eraseWallReview } from './reviews.ts';
import { wallRoutes } from './routes.ts';

export const wall = {
  owns: ['wallReviews', 'pairings', 'displayLinks', 'wallBranches', 'wallLayouts'],
  routes: wallRoutes,
  rooms: wallRooms,
  broadcasts: wallBroadcasts,
  projection: wallProjection,
  preload: ({ db }, reviews) => db.wallReviews.preload(reviews),
  tasks: { 'wall.branch': branchTask },
  periodicJobs: [
    { everySeconds: HOUR, run: catchUp },
    { everySeconds: HOUR, run: catchUpBranches },
  ],
  async erase(tx, erasure): Promise<void> {
    await eraseWallReview(tx, erasure);
    await eraseLanded(tx, erasure);
  },
} satisfies Feature;
