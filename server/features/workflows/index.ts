export { createWorkflow } from './commands.ts';
export { templateFrom } from './definitions.ts';
export { workflowRoutes } from './routes.ts';
