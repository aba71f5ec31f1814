export { hunksOf } from '../../../models/rules/diffs/hunks.ts';
export { decode } from './decode.ts';
export {
  type ContentPair,
  contentsOf,
  loadFileDiff,
  openContent,
  readContent,
} from './file-diff.ts';
export { anchorOf, presentFiles } from './file-list.ts';
export { loadAskedDiff } from './queries.ts';
export { diffRoutes } from './routes.ts';
export {
  type ComparedFile,
  changeDigestOf,
  changesOf,
  compareVersions,
  differencesFrom,
} from './versions.ts';
