export { findAffected } from './affected.ts';
export { openDeploy, openTests } from './calls.ts';
export {
  confirmProject,
  createProject,
  previewProject,
  storeHandedOverProject,
} from './commands.ts';
export { findHolders, findHoldersApart, type Holders } from './holders.ts';
export { presentProject } from './present.ts';
export { listProjects, listUnconfirmed, loadProject } from './queries.ts';
export { projectRoutes } from './routes.ts';
