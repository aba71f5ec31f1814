export { archiveChanged, archiveFolder } from './archive.ts';
export { browse } from './browse.ts';
export { readText } from './contents.ts';
export { describeHead, withRevisions } from './facts.ts';
export { annotate, annotateWith } from './history.ts';
export { lastChangeSummaries } from './last-changes.ts';
export { type FileAt, locate, presentPlace } from './locate.ts';
export { fileLines, fileText, rawFile } from './raw.ts';
export { diffOfRevisions } from './revision-diff.ts';
