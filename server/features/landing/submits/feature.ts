import type { Feature } from '../../feature.ts';
import { recordRulesBypassed } from './branch-rules.ts';
import { recordReviewsDue, reviewSubmitted } from './due-reviews.ts';

export const submits = {
  outcomes: { reviewsDue: recordReviewsDue, rulesBypassed: recordRulesBypassed },
  tasks: { 'review.submitted': reviewSubmitted },
} satisfies Feature;
