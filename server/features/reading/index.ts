export { markFile, ownMarks } from './read-marks.ts';
export { readingRoutes } from './routes.ts';
