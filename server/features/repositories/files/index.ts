export { archiveChanged, archiveFolder } from './archive.ts';
export { browse } from './browse.ts';
export { describeHead, withRevisions } from './facts.ts';
export { annotate } from './history.ts';
export { lastChangeSummaries } from './last-changes.ts';
export { locate, presentPlace } from './locate.ts';
export { fileLines, fileText, rawFile } from './raw.ts';
export { diffOfRevisions } from './revision-diff.ts';
