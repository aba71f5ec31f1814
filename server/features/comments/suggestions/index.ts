export { applyAsVersion } from './apply.ts';
export { type Located, refusal, stale } from './locate.ts';
