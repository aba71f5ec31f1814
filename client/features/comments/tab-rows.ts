import type { Comment } from '../../../models/contracts/comments.ts';
import { isArchived } from '../../../models/rules/comments.ts';
import type { Thread } from '../../../models/rules/threads.ts';
import type { Slot } from '../../sync/drafts.ts';

export function commentsIn({ root, replies }: Thread): Comment[] {
  return [root, ...replies];
}

/** The comment that a draft edits or answers, if any. */
export function targetOf({ edit, context }: Slot): number | undefined {
  return edit ?? context.comment;
}

export function holds(thread: Thread, ids: readonly (number | undefined)[]): boolean {
  return commentsIn(thread).some(({ id }) => ids.includes(id));
}

export type Row = { key: number; thread: Thread } | { key: 'archive'; count: number };

interface View {
  /** Only threads begun on this version. */
  version: number | undefined;
  showsArchive: boolean;
  marked: number | undefined;
  drafts: readonly Slot[];
}

/** Open threads, then the archive. A thread that is linked to or written in is never filtered out. */
export function rowsOf(
  threads: readonly Thread[],
  { version, showsArchive, marked, drafts }: View,
): Row[] {
  const written = drafts.map(targetOf);
  const wanted = threads.filter(
    (thread) =>
      version === undefined ||
      thread.root.context.version === version ||
      holds(thread, [marked, ...written]),
  );
  const isShelved = (thread: Thread): boolean =>
    isArchived(thread.root) && (showsArchive || !holds(thread, written));
  const asRow = (thread: Thread): Row => ({ key: thread.root.id, thread });

  const shelved = wanted.filter(isShelved);
  const open = wanted.filter((thread) => !isShelved(thread)).map(asRow);
  if (shelved.length === 0) return open;
  const heading: Row = { key: 'archive', count: shelved.flatMap(commentsIn).length };
  return [...open, heading, ...(showsArchive ? shelved.map(asRow) : [])];
}
