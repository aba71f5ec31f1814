export {
  committedChange,
  committedReview,
  finishCopy,
  type Original,
  startCopy,
} from './copies.ts';
export { type BranchMove, followDeletedBranches } from './deleted-branches.ts';
export { rebaseAbove, rebaseReview } from './rebase.ts';
export { retargetReview } from './retarget.ts';
export { continueUpdate, findObstacle, startUpdate } from './stopped-update.ts';
