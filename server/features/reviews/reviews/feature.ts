import type { Feature } from '../../feature.ts';
import { storeMissingPaths } from './lists/paths.ts';
import { reviewBroadcasts, reviewRooms } from './live.ts';
import {
  recordReviewAdded,
  recordReviewCommitted,
  recordReviewRemoved,
  recordVersionAdded,
} from './outcomes.ts';
import { commentCounting } from './reactions.ts';
import { reviewRoutes } from './routes.ts';
import { followKeywords, keywordReactions, recordKeywordsDue } from './versions/keywords.ts';

export const reviews = {
  owns: ['reviews', 'reviewCounts', 'formerDescriptions'],
  routes: reviewRoutes,
  rooms: reviewRooms,
  broadcasts: reviewBroadcasts,
  reactions: [commentCounting, keywordReactions],
  outcomes: {
    keywordsDue: recordKeywordsDue,
    reviewAdded: recordReviewAdded,
    versionAdded: recordVersionAdded,
    reviewCommitted: recordReviewCommitted,
    reviewRemoved: recordReviewRemoved,
  },
  tasks: { 'review.keywords': followKeywords, 'reviews.paths': storeMissingPaths },
  erase: ({ db }, { review }) => db.formerDescriptions.delete({ review }),
} satisfies Feature;
