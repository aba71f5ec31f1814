export { checkFixChoice } from './choice.ts';
export { createJob, saveJob } from './commands.ts';
export { listProjectJobs } from './project-jobs.ts';
export { jobsWithWords, listJobs, loadJob, usersOfJob } from './queries.ts';
