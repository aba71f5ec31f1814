export { gitRouter, receivePush } from './pushes/index.ts';
export { judgeChange, planSubmitChecks, reachOfChange } from './submits/index.ts';
