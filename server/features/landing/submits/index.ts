export { planSubmitChecks } from './check.ts';
export { recordReviewsDue, reviewSubmitted } from './due-reviews.ts';
export { judgeChange, reachOfChange } from './forecast.ts';
