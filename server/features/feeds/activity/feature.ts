import type { Feature } from '../../feature.ts';
import { activityBroadcasts, activityRooms } from './live.ts';
import { activityProjection } from './projection.ts';
import { activityReactions, eraseActivity } from './reactions.ts';
import { activityRoutes } from './routes.ts';

export const activity = {
  owns: ['activity'],
  routes: activityRoutes,
  rooms: activityRooms,
  broadcasts: activityBroadcasts,
  reactions: [activityReactions],
  projection: activityProjection,
  preload: ({ db }, reviews) => db.reviews.preload(reviews),
  erase: eraseActivity,
} satisfies Feature;
