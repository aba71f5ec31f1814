export { bootstrapRoutes } from './routes.ts';
