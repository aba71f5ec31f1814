export { endLostTurns, noticeLostAccess } from './lost-turns.ts';
export { eraseTraces } from './obliterate.ts';
export { editReviewers } from './reviewers.ts';
export { managementRoutes } from './routes.ts';
