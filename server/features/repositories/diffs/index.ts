export { hunksOf } from '../../../../models/rules/repositories/diffs/hunks.ts';
export { editsBetween } from '../../../threads/index.ts';
export {
  type ContentPair,
  contentsOf,
  loadFileDiff,
  loadRawDiff,
  missingContent,
  openContent,
  readContent,
} from './file-diff.ts';
export { anchorOf, presentFiles } from './file-list.ts';
export { contentsHolding, loadAskedDiff, loadDiffReply } from './queries.ts';
export {
  type ComparedFile,
  changeDigestOf,
  changesOf,
  compareVersions,
  differencesFrom,
} from './versions.ts';
