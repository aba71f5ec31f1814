export { createGroup } from './commands.ts';
export { listGroups, loadGroup, presentGroup } from './queries.ts';
export { groupRoutes } from './routes.ts';
