export { type BranchMove, followDeletedBranches } from './deleted-branches.ts';
export { rebaseReview } from './rebase.ts';
