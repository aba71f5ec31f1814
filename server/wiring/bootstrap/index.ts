export { openingAt } from './queries.ts';
export { openingRoutes } from './routes.ts';
