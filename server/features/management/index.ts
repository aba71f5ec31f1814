export { eraseTraces } from './obliterate.ts';
export { editReviewers, setParticipation } from './reviewers.ts';
export { managementRoutes } from './routes.ts';
