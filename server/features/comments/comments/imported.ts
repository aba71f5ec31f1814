// Stores comments that were written at another host. Nobody is told of them.
import type { Comment } from '../../../../models/contracts/comments/comments.ts';
import type { Transaction } from '../../../core/context.ts';
import { nextId } from '../../../core/ids.ts';
import { blankComment } from './commands.ts';

export type ImportedComment = Pick<
  Comment,
  'topic' | 'depot' | 'user' | 'body' | 'context' | 'flags' | 'time'
>;

export async function storeImportedComment(
  tx: Transaction,
  written: ImportedComment,
): Promise<Comment> {
  const comment = {
    ...blankComment(await nextId(tx, 'comment'), written),
    flags: written.flags,
    imported: true as const,
  };
  await tx.db.comments.insert(comment);
  await tx.record({ type: 'comment.imported', data: { comment } });
  return comment;
}

/** Follows an edit or a resolution at the host, unless someone has changed the comment here. */
export async function updateImportedComment(
  tx: Transaction,
  id: number,
  { body, flags }: Pick<Comment, 'body' | 'flags'>,
): Promise<void> {
  const comment = await tx.db.comments.findOne({ id });
  if (!comment || comment.updated !== comment.time) return;
  if (comment.body === body && comment.flags.length === flags.length) return;
  const changed = { ...comment, body, flags, revision: comment.revision + 1 };
  await tx.db.comments.replace({ id }, changed);
  await tx.record({ type: 'comment.reimported', data: { comment: changed } });
}
