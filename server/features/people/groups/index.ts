export { createGroup, storeHandedOverGroup } from './commands.ts';
export { setMembership } from './memberships.ts';
export { listGroups, loadGroup, presentGroup } from './queries.ts';
export { groupRoutes } from './routes.ts';
