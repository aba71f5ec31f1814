import type { Feature } from '../../feature.ts';
import { recordSuggestionsApplied } from './outcomes.ts';
import { suggestionRoutes } from './routes.ts';

export const suggestions = {
  routes: suggestionRoutes,
  outcomes: { suggestionsApplied: recordSuggestionsApplied },
} satisfies Feature;
