export { indexText } from './reactions.ts';
export { searchRoutes } from './routes.ts';
export { findFilesNamed } from './search.ts';
