import { isArchived } from '../../../../models/rules/comments/comments.ts';
import type { Thread } from '../../../../models/rules/comments/threads.ts';
import { commentsIn, holds } from '../common/threads.ts';

export type Row = { key: number; thread: Thread } | { key: 'archive'; count: number };

interface View {
  /** Only threads begun on this version. */
  version: number | undefined;
  showsArchive: boolean;
  marked: number | undefined;
  /** The comments that are being edited or answered. */
  written: readonly (number | undefined)[];
}

/**
 * Open threads, then the archive. A thread that is linked to or written in is never filtered out.
 */
export function rowsOf(
  threads: readonly Thread[],
  { version, showsArchive, marked, written }: View,
): Row[] {
  const wanted = threads.filter(
    (thread) =>
      version === undefined ||
      thread.root.context.version === version ||
      holds(thread, [marked, ...written]),
  );
  const isInArchive = (thread: Thread): boolean =>
    isArchived(thread.root) && (showsArchive || !holds(thread, written));
  const asRow = (thread: Thread): Row => ({ key: thread.root.id, thread });

  const archived = wanted.filter(isInArchive);
  const open = wanted.filter((thread) => !isInArchive(thread)).map(asRow);
  if (archived.length === 0) return open;
  const heading: Row = { key: 'archive', count: archived.flatMap(commentsIn).length };
  return [...open, heading, ...(showsArchive ? archived.map(asRow) : [])];
}
