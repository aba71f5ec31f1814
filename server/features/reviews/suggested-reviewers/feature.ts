import type { Feature } from '../../feature.ts';
import { suggestedReviewerRoutes } from './routes.ts';

export const suggestedReviewers = {
  routes: suggestedReviewerRoutes,
} satisfies Feature;
