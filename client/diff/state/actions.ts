import type { Topic } from '../../../models/contracts/comments/comments.ts';
import type { FileView } from '../../../models/contracts/repositories/diffs.ts';
import type { DiffLine } from '../../../models/rules/repositories/diffs/diff-lines.ts';
import { askToLogIn, session } from '../../api/session.ts';
import {
  type Comparison,
  contextAt,
  stretchedTo,
} from '../../features/comments/in-diff/placement.ts';
import type { Reading } from '../../features/reviews/reading/use-reading.ts';
import { openDraft, type Slot } from '../../sync/drafts.ts';
import type { DiffStore } from './diff-store.ts';

/** What the right side of a diff is. */
export interface Origin {
  change: number;
  /** The pending review whose latest version it is, in which its files can be edited. */
  review?: number;
}

/** What rows can do. */
export interface DiffActions {
  store: DiffStore;
  /** Absent where files take no read marks, as in a plain change. */
  reading: Reading | undefined;
  /** The comment that the address points at. */
  marked: number | undefined;
  /** Absent in a comparison of branches. */
  origin: Origin | undefined;
  /** Absent where the diff is read-only, as is `stretchComment`. */
  startComment?(file: FileView, line?: DiffLine): void;
  /** Stretches the next draft below a line up to it, or starts a comment if there is none. */
  stretchComment?(file: FileView, line: DiffLine): void;
  /** Puts a link to a file or line into the address, and goes there. */
  follow(hash: string): void;
}

/** A file that is read folds away, and opens again once its mark no longer holds. */
export function markRead({ store, reading }: DiffActions, file: FileView, read: boolean): boolean {
  const isTaken = reading?.mark(file, read) ?? false;
  if (isTaken) store.setCollapsed(file, undefined);
  return isTaken;
}

export function commenting(
  topic: Topic,
  store: DiffStore,
  comparison: Comparison,
  drafts: readonly Slot[],
): Pick<DiffActions, 'startComment' | 'stretchComment'> {
  function startComment(file: FileView, line?: DiffLine): void {
    if (!session.user) {
      askToLogIn();
      return;
    }
    store.open(file);
    openDraft({ user: session.user.id, topic, context: contextAt(comparison, file, line) });
  }

  function stretchComment(file: FileView, line: DiffLine): void {
    const stretched = stretchedTo(drafts, contextAt(comparison, file, line));
    if (stretched) openDraft(stretched);
    else startComment(file, line);
  }

  return { startComment, stretchComment };
}
