export { markFile } from './read-marks.ts';
export { readingRoutes } from './routes.ts';
