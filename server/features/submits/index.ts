export { planSubmitChecks } from './check.ts';
export { recordReviewsDue, reviewSubmitted } from './due-reviews.ts';
