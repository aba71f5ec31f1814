// Swarm's wire shapes. Nothing here decides anything: it translates, and the features do the work.
export { pageRoutes } from './pages/index.ts';
export { bare, formReplies } from './shared/dialects.ts';
export { versionRoutes } from './shared/version.ts';
export { v9Routes } from './v9/index.ts';
export { forSwarmClients } from './v11/index.ts';
