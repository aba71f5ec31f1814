export { addFixes, deleteFixes } from './commands.ts';
export { linkedJobs } from './queries.ts';
