export { endLostTurns, noticeLostAccess } from './lost-turns.ts';
export { eraseTraces } from './obliterate.ts';
export { editReviewers, setParticipation } from './reviewers.ts';
export { managementRoutes } from './routes.ts';
