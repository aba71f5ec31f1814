export { addChange, planAddition } from './add-change.ts';
export { findFollowers, planFollowing } from './branch-reviews.ts';
export { castVote, moveReview, requestReview, storeVote } from './commands.ts';
export { commitReview, commitsById, identityOf, mergedParents } from './commit.ts';
export { findContinuedReview } from './continued-review.ts';
export { followKeywords, heedsKeywords, noticeKeywords } from './keywords.ts';
export { withFacets } from './leads.ts';
export { listReviews, pageOfReviews } from './listing.ts';
export { reviewBroadcasts, reviewRooms } from './live.ts';
export { resolveMentions, withDescription } from './mentions.ts';
export {
  cleanUp,
  recordReviewAdded,
  recordReviewCommitted,
  recordReviewRemoved,
  recordVersionAdded,
} from './outcomes.ts';
export {
  digestOf,
  type Origin,
  planPushedLandings,
  planReview,
  planVersion,
  type ReviewOptions,
} from './plans.ts';
export { presentReview, summarizeReview } from './present.ts';
export { isPrivateRun, presentRun } from './present-tests.ts';
export { filesBetween, findReview, IN_TAB, loadReview } from './queries.ts';
export { countComment } from './reactions.ts';
export { reviewRoutes } from './routes.ts';
export { checkNotEnded, moverFor, standardsFor, workflowRefusal } from './standards.ts';
export { saveReview, transactOnReview, updateReview } from './store.ts';
