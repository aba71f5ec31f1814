export { editsBetween, type RawContent, type RawDiff, type RawVersions } from './diffs.ts';
export type { CommentedLines } from './lines.ts';
export type { Report } from './reports/read-report.ts';
export { HEAVY_BYTES, isHeavy, Threads } from './threads.ts';
