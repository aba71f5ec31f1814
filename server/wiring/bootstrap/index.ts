export { bootstrapAt } from './queries.ts';
export { bootstrapRoutes } from './routes.ts';
