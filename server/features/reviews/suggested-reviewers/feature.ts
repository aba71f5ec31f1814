import type { Feature } from '../../feature.ts';
import { assignmentReactions, assignReview } from './assignment.ts';
import { suggestedReviewerRoutes } from './routes.ts';

export const suggestedReviewers = {
  owns: ['assignments'],
  routes: suggestedReviewerRoutes,
  reactions: [assignmentReactions],
  tasks: { 'review.assign': assignReview },
} satisfies Feature;
