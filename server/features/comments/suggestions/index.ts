export { applyAsVersion } from './apply.ts';
export { type Located, refusal, stale } from './locate.ts';
export { recordSuggestionsApplied } from './outcomes.ts';
export { suggestionRoutes } from './routes.ts';
