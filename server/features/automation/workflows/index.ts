export { createWorkflow } from './commands.ts';
export { createDefinition, openTemplate, templateFrom } from './definitions.ts';
export { workflowRoutes } from './routes.ts';
