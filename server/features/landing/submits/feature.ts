import type { Feature } from '../../feature.ts';
import { recordReviewsDue, reviewSubmitted } from './due-reviews.ts';

export const submits = {
  outcomes: { reviewsDue: recordReviewsDue },
  tasks: { 'review.submitted': reviewSubmitted },
} satisfies Feature;
