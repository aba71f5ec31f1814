import { isArchived } from '../../../../models/rules/comments/comments.ts';
import { isResolved, type Thread } from '../../../../models/rules/comments/threads.ts';
import { commentsIn, holds } from '../common/threads.ts';

export type Row =
  { key: number; thread: Thread; inArchive: boolean } | { key: 'archive'; count: number };

interface View {
  /** Only threads begun on this version. */
  version: number | undefined;
  onlyUnresolved: boolean;
  showsArchive: boolean;
  /** The threads that were unresolved in this view. They keep their places when they are resolved. */
  seenOpen: ReadonlySet<number>;
  marked: number | undefined;
  /** The comments that are being edited or answered. */
  written: readonly (number | undefined)[];
}

/**
 * Open threads, then the archive. A thread that is linked to or written in is never filtered out.
 */
export function rowsOf(threads: readonly Thread[], view: View): Row[] {
  const { version, onlyUnresolved, showsArchive, seenOpen, marked, written } = view;
  const wasResolved = (thread: Thread): boolean =>
    isResolved(thread) && !seenOpen.has(thread.root.id);
  const matches = (thread: Thread): boolean =>
    (version === undefined || thread.root.context.version === version) &&
    !(onlyUnresolved && wasResolved(thread));
  const wanted = threads.filter((thread) => matches(thread) || holds(thread, [marked, ...written]));
  const isInArchive = (thread: Thread): boolean =>
    isArchived(thread.root) && wasResolved(thread) && (showsArchive || !holds(thread, written));
  const asRow = (thread: Thread): Row => ({
    key: thread.root.id,
    thread,
    inArchive: isInArchive(thread),
  });

  const archived = wanted.filter(isInArchive);
  const open = wanted.filter((thread) => !isInArchive(thread)).map(asRow);
  if (archived.length === 0) return open;
  const heading: Row = { key: 'archive', count: archived.flatMap(commentsIn).length };
  return [...open, heading, ...(showsArchive ? archived.map(asRow) : [])];
}
