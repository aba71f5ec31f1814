export { type BranchMove, followDeletedBranches } from './deleted-branches.ts';
export { checkBranch, noticeMoves } from './merge-conflicts.ts';
export { recordPathsMoved } from './moved-paths.ts';
export { reworkRoutes } from './routes.ts';
