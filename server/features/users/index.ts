export { changePassword, createUser, editUser, storeUser } from './commands.ts';
export { listUsers, loadUser } from './queries.ts';
export { userRoutes } from './routes.ts';
