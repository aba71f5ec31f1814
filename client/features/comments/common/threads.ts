import type { Comment } from '../../../../models/contracts/comments/comments.ts';
import type { SavedDraft } from '../../../../models/contracts/comments/drafts.ts';
import type { Thread } from '../../../../models/rules/comments/threads.ts';
import type { ComposerSlot } from '../../../sync/composers.ts';

export function commentsIn({ root, replies }: Thread): Comment[] {
  return [root, ...replies];
}

/** The comment that a composer or a draft edits or replies to, if any. */
export function targetOf({
  edit,
  context,
}: Pick<ComposerSlot, 'edit'> & { context: { comment?: number } }): number | undefined {
  return edit ?? context.comment;
}

export function holds(thread: Thread, ids: readonly (number | undefined)[]): boolean {
  return commentsIn(thread).some(({ id }) => ids.includes(id));
}

/** Whether a saved draft stands by itself: it is no reply, or what it answers was deleted. */
export function standsAlone({ context }: SavedDraft, threads: readonly Thread[]): boolean {
  return !context.comment || !threads.some((thread) => holds(thread, [context.comment]));
}
