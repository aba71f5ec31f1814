export { checkBranch, noticeMoves } from './drift.ts';
export { reworkRoutes } from './routes.ts';
