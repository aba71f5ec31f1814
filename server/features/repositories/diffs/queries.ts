import type { DiffQuery, FileDiff } from '../../../../models/contracts/repositories/diffs.ts';
import {
  isTextDiff,
  searchPattern,
  splitLines,
  textOf,
} from '../../../../models/rules/repositories/diffs/diff-lines.ts';
import { rebasedEdits } from '../../../../models/rules/repositories/diffs/porting.ts';
import { undoneLines } from '../../../../models/rules/repositories/diffs/undone.ts';
import type { Context } from '../../../core/context.ts';
import type { Depot } from '../../../depot/depot.ts';
import { loadContent, loadFileDiff } from './file-diff.ts';

/** A file's diff and, if its bases are named, what the rebase brought in and what it undid. */
export async function loadAskedDiff(
  ctx: Context,
  depot: Depot,
  query: DiffQuery,
): Promise<FileDiff> {
  const { leftBase, rightBase, ignoreWs } = query;
  const diff = await loadFileDiff(ctx, depot, query, ignoreWs);
  if (leftBase === rightBase) return diff;

  const compare = (left?: string, right?: string): Promise<FileDiff> =>
    loadFileDiff(ctx, depot, { left, right }, ignoreWs);
  const upstream = await compare(leftBase, rightBase);
  const earlier = await compare(leftBase, query.left);
  const later = await compare(rightBase, query.right);
  // In doubt, an edit is the author's.
  if (!isTextDiff(earlier) || !isTextDiff(later)) return diff;

  const rebase = {
    between: diff.edits,
    upstream: upstream.edits,
    earlier: earlier.edits,
    later: later.edits,
  };
  const undone = undoneLines(rebase, {
    left: splitLines(textOf(diff.left)),
    rightBase: splitLines(textOf(later.left)),
  });
  return { ...diff, rebased: rebasedEdits(rebase), ...(undone && { undone }) };
}

/**
 * The contents that may hold a text, so that a search in a large review fetches only their diffs.
 * One call reads about as much as one diff, and returns the remaining contents unchecked.
 */
export async function contentsHolding(
  ctx: Context,
  depot: Depot,
  ids: readonly string[],
  text: string,
): Promise<string[]> {
  const pattern = searchPattern(text);
  const holding: string[] = [];
  let budget = ctx.app.settings.limits.diff_bytes;
  for (const id of new Set(ids)) {
    const content = budget > 0 ? await loadContent(ctx, depot, id) : null;
    if (!content || textOf(content).search(pattern) >= 0) holding.push(id);
    if (content && content.format !== 'tooLarge') budget -= content.size;
  }
  return holding;
}
