export { createWorkflow } from './commands.ts';
export { createDefinition, templateFrom } from './definitions.ts';
export { workflowRoutes } from './routes.ts';
