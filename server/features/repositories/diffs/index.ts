export { hunksOf } from '../../../../models/rules/repositories/diffs/hunks.ts';
export {
  type ContentPair,
  contentsOf,
  editsBetween,
  loadFileDiff,
  missingContent,
  openContent,
  readContent,
} from './file-diff.ts';
export { anchorOf, presentFiles } from './file-list.ts';
export { contentsHolding, loadAskedDiff } from './queries.ts';
export {
  type ComparedFile,
  changeDigestOf,
  changesOf,
  compareVersions,
  differencesFrom,
} from './versions.ts';
