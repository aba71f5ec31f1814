export { type BranchMove, followDeletedBranches } from './deleted-branches.ts';
export { checkBranch, noticeMoves } from './drift.ts';
export { recordPathsMoved } from './moved-paths.ts';
export { reworkRoutes } from './routes.ts';
