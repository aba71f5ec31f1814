export { compare, findSide } from './compare.ts';
export { numberCommits } from './numbering.ts';
export { answerWithChanges } from './page.ts';
export {
  checkFileCount,
  headOfBranch,
  keepBase,
  lineageOf,
  type ProposedChange,
  proposeChange,
  shelve,
} from './pending.ts';
export { findSubmitted, loadChange, ownerOf, unreviewedAmong, visibleChanges } from './queries.ts';
export {
  cleanUpChanges,
  creditChange,
  deleteSubmitted,
  describePendingChange,
  linkCommitsToReview,
  linkToReview,
  replaceChange,
  setChangeHolds,
} from './store.ts';
