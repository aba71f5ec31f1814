export { checkFixChoice } from './choice.ts';
export { createJob, saveJob } from './commands.ts';
export { jobBroadcasts, jobRooms } from './live.ts';
export { checkJobview, jobsWithWords, listJobs, loadJob, loadSpec, usersOfJob } from './queries.ts';
export { jobRoutes } from './routes.ts';
