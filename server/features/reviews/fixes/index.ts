export { addFixes, deleteFixes } from './commands.ts';
export { linkedJobs } from './queries.ts';
export { carryFixes, fixNamedJobs } from './reactions.ts';
export { fixRoutes } from './routes.ts';
