import type { Feature } from '../../feature.ts';
import { advanceReview, autopilotReactions } from './advance.ts';
import { autopilotRoutes } from './routes.ts';

export const autopilot = {
  routes: autopilotRoutes,
  reactions: [autopilotReactions],
  tasks: { 'review.advance': advanceReview },
} satisfies Feature;
