import type { Comment } from '../../../../models/contracts/comments/comments.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { type Replacement, suggestionIn } from '../../../../models/rules/comments/suggestions.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict, NotFound } from '../../../core/errors.ts';
import { portToHead } from '../comments/index.ts';
import { wasDropped } from './dropped.ts';

/** Where a suggestion was made. */
export interface Source {
  /** As messages name it: `comment 12`. */
  name: string;
  version: number | undefined;
  /** Who gets the credit. Null for a check. */
  user: string | null;
}

/** A suggestion, and where its lines are in the head version. */
export interface Located extends Replacement {
  source: Source;
  path: string;
  /** The lines that its writer saw. */
  expected: readonly string[];
}

export function refusal({ name }: Source, reason: string): Conflict {
  return new Conflict(`The suggestion in ${name} ${reason}.`);
}

export function stale(source: Source): Conflict {
  return refusal(source, `is stale: its lines have changed since version ${source.version}`);
}

export async function loadCommentIn(ctx: Context, review: Review, id: number): Promise<Comment> {
  const comment = await ctx.db.comments.findOne({ id, topic: `reviews/${review.id}` });
  if (!comment) throw new NotFound(`There is no comment ${id} in review ${review.id}.`);
  return comment;
}

/** `edits` is how often the comment had been edited when the caller read it. */
export async function locate(
  ctx: Context,
  review: Review,
  id: number,
  edits?: number,
): Promise<Located & { comment: Comment }> {
  const comment = await loadCommentIn(ctx, review, id);
  const suggestion = suggestionIn(comment.body);
  if (!suggestion) throw new Conflict(`Comment ${id} holds no suggestion.`);

  const { appliedIn, context } = comment;
  const source = { name: `comment ${id}`, version: context.version, user: comment.user };
  if (appliedIn && !(await wasDropped(ctx, review, comment))) {
    throw refusal(source, `was already applied in version ${appliedIn}`);
  }
  if (edits !== undefined && edits !== comment.edits) {
    throw refusal(source, 'was edited meanwhile. Read it again first');
  }
  if (context.message) throw refusal(source, 'is on the commit message, which is no file');
  if (!context.rightLine) throw refusal(source, 'is not on a line of the right side');
  if (!context.lines) throw refusal(source, 'is on a line that is too long to replace');

  const ported = await portToHead(ctx, comment);
  if (!ported) throw stale(source);
  return { ...ported, comment, source, lines: suggestion.lines, expected: context.lines };
}
