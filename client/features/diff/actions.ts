import type { FileView } from '../../../models/contracts/diffs.ts';
import type { DiffLine } from '../../../models/rules/diff-lines.ts';
import type { DiffStore } from './diff-store.ts';

/** What rows can do. */
export interface DiffActions {
  store: DiffStore;
  startComment(file: FileView, line?: DiffLine): void;
}
