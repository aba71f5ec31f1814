export { findFilesNamed } from './search.ts';
