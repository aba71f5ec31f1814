export { type BranchMove, followDeletedBranches } from './deleted-branches.ts';
