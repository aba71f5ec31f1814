export { createWorkflow, storeHandedOverWorkflow } from './commands.ts';
export {
  createDefinition,
  openTemplate,
  storeHandedOverDefinition,
  templateFrom,
} from './definitions.ts';
export { workflowRoutes } from './routes.ts';
