export { planSubmitChecks } from './check.ts';
export { judgeChange, reachOfChange } from './forecast.ts';
