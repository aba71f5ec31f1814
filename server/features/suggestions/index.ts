export { recordSuggestionsApplied } from './outcomes.ts';
export { suggestionRoutes } from './routes.ts';
