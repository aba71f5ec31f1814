import type { FileView } from '../../../models/contracts/repositories/diffs.ts';
import { isTextDiff } from '../../../models/rules/repositories/diffs/diff-lines.ts';
import { pageData } from '../../api/stores.ts';
import type { FileState } from './diff-store.ts';
import { wantsRich } from './rich.ts';

/** A file with more changed lines than this starts collapsed. */
const LARGE_CHANGE = 2000;

const GENERATED = [
  /\.lock(file|b)?$|[.-]lock\.(json|ya?ml|hcl)$/,
  /(^|\/)(npm-shrinkwrap\.json|go\.sum|Package\.resolved)$/,
  /\.min\.(m?js|css)$|\.(m?js|css)\.map$/,
  /\.pb\.(go|cc|h)$|_pb2(_grpc)?\.pyi?$|[._]generated\.\w+$|\.(g|freezed)\.dart$/,
  /(^|\/)(node_modules|__generated__)\//,
];

/** Why a file that nobody closed starts collapsed. */
export type FoldReason = 'binary' | 'generated' | 'large' | 'longLines';

export function foldReason(file: FileView, state: FileState | undefined): FoldReason | null {
  const showsLines = state?.loaded && isTextDiff(state.loaded.diff);
  if (file.markedBinary && showsLines) return 'binary';
  const looksGenerated =
    state?.loaded?.isGenerated || GENERATED.some((pattern) => pattern.test(file.path));
  if (file.generated ?? looksGenerated) return 'generated';
  // Most of a notebook's lines are outputs, which its view draws small.
  if (wantsRich(state) && /\.ipynb$/i.test(file.path)) return null;
  if (file.added + file.removed > LARGE_CHANGE) return 'large';
  if ((state?.loaded?.diff.edits.length ?? 0) > pageData().config.diffs.max_diffs) return 'large';
  return state?.loaded?.hasHugeLine ? 'longLines' : null;
}

export function isCollapsed(
  file: FileView,
  state: FileState | undefined,
  isRead: boolean,
): boolean {
  return state?.collapsed ?? (isRead || state?.startsCollapsed || foldReason(file, state) !== null);
}
