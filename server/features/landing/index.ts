export { gitRouter, receivePush } from './pushes/index.ts';
export { serveSsh } from './ssh/server.ts';
export { judgeChange, planSubmitChecks, reachOfChange } from './submits/index.ts';
