export { checkFixChoice } from './choice.ts';
export { createJob, saveJob } from './commands.ts';
export { checkJobview, jobsWithWords, listJobs, loadJob, loadSpec, usersOfJob } from './queries.ts';
