import type { Comment } from '../../../../models/contracts/comments/comments.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { bareLines, readsAs, suggestionIn } from '../../../../models/rules/comments/suggestions.ts';
import { contentId, textOf } from '../../../../models/rules/repositories/diffs/diff-lines.ts';
import { headVersion } from '../../../../models/rules/reviews/reviews.ts';
import type { Context } from '../../../core/context.ts';
import { readContent } from '../../repositories/index.ts';
import { portToHead } from '../comments/index.ts';

/** Whether a version after the one that took a suggestion has put the old lines back. */
export async function wasDropped(ctx: Context, review: Review, comment: Comment): Promise<boolean> {
  const suggestion = suggestionIn(comment.body);
  const { appliedIn } = comment;
  if (!suggestion || !appliedIn || appliedIn === review.versions.length) return false;
  const old = await portToHead(ctx, comment);
  if (!old) return false;

  // A suggestion that only adds lines keeps the old ones too.
  const depot = ctx.app.depots.open(review.depot);
  const { commit } = headVersion(review);
  const id = contentId(await depot.fileAt(commit, old.path));
  const content = id ? await readContent(ctx, depot, { id, commit, path: old.path }) : null;
  return !readsAs(bareLines(textOf(content)), { ...old, lines: suggestion.lines });
}
