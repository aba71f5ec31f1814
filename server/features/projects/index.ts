export { findAffected } from './affected.ts';
export { createProject } from './commands.ts';
export { listProjectJobs } from './jobs.ts';
export { presentProject } from './present.ts';
export { listProjects, loadProject } from './queries.ts';
export { projectRoutes } from './routes.ts';
