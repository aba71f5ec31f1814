export { findCommits } from './find.ts';
