export { countOwned, findOwnedFiles } from './code-owners.ts';
export { castVote, moveReview, requestReview, storeVerdict, storeVote } from './commands.ts';
export { buildCommit, type CommitFailure, failCommit, landCommit, messageFor } from './commit.ts';
export { commitsOf, findCandidates } from './commit-lookup.ts';
export { holdersBeneath } from './holds.ts';
export {
  countImportedComments,
  type ImportedReview,
  importedVersionOf,
  prepareImported,
} from './imported.ts';
export { findVoteOnOtherCommits } from './kept-commits.ts';
export { listReviews, pageOfReviews } from './lists/listing.ts';
export { reviewBroadcasts } from './live.ts';
export { resolveMentions, withDescription } from './mentions.ts';
export { findMergePaths } from './merge-paths.ts';
export { messageOfCommit, messageOfVersion } from './messages.ts';
export { cleanUp } from './outcomes.ts';
export { presentReview, summarizeReview } from './present.ts';
export { isPrivateRun, presentResults, presentRun } from './present-tests.ts';
export { filesBetween, findReview, IN_TAB, loadReview, versionNamed } from './queries.ts';
export { hasSameCommits, MAX_REPLAYED, replayOne, replayOnto } from './replay.ts';
export { checkRequiredReviewers, committerFor, withProjectsOfMerge } from './requirements.ts';
export { reviewRoutes } from './routes.ts';
export {
  commitsById,
  commitsOfVersion,
  outlineSquash,
  type Squash,
  squashMessage,
  squashOnto,
} from './squash.ts';
export { checkNotEnded, moverFor, standardsFor, workflowRefusal } from './standards.ts';
export {
  saveReview,
  setChecked,
  transactOnReview,
  updateReview,
  withReviewMutex,
  withTurns,
} from './store.ts';
export { runsOnTree } from './tested-trees.ts';
export { withUndoneSpans } from './undone.ts';
export { addChange, planAddition } from './versions/add-change.ts';
export { aboveReview, rewrittenOff, withoutSettled } from './versions/bases.ts';
export { findFollowers, planFollowing } from './versions/branch-reviews.ts';
export {
  asCandidate,
  asPushed,
  findOwnReviews,
  fingerprintOf,
  type ReviewCommits,
  readReviewCommits,
} from './versions/commit-identity.ts';
export { findContinuedReview } from './versions/continued-review.ts';
export { honoursKeywords } from './versions/keywords.ts';
export {
  checkHasAllWork,
  checkNotEarlier,
  foldedCommits,
  MissingWork,
} from './versions/missing-work.ts';
export {
  digestOf,
  planReview,
  planVersion,
  type ReviewOptions,
} from './versions/plans.ts';
export {
  branchesWithOpenReviews,
  findPushedLandings,
  type PushedLanding,
  planPushedLandings,
} from './versions/pushed-landings.ts';
