import type { FileView } from '../../../models/contracts/diffs.ts';
import type { DiffLine } from '../../../models/rules/diff-lines.ts';
import type { DiffStore } from './diff-store.ts';
import type { Reading } from './reading/use-reading.ts';

/** What rows can do. */
export interface DiffActions {
  store: DiffStore;
  /** Absent where files take no read marks, as in a plain change. */
  reading: Reading | undefined;
  /** The comment that the address points at. */
  marked: number | undefined;
  startComment(file: FileView, line?: DiffLine): void;
  /** Stretches the next draft below a line up to it, or starts a comment if there is none. */
  stretchComment(file: FileView, line: DiffLine): void;
  /** Puts a link to a file or line into the address, and goes there. */
  follow(hash: string): void;
}

/** A file that is read folds away, and opens again once its mark no longer holds. */
export function markRead({ store, reading }: DiffActions, file: FileView, read: boolean): boolean {
  const isTaken = reading?.mark(file, read) ?? false;
  if (isTaken) store.setCollapsed(file, undefined);
  return isTaken;
}
