export { findCommits } from './find.ts';
export { loadMessageFile } from './message-file.ts';
