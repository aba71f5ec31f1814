import type { DiffQuery, Edit, FileDiff } from '../../../models/contracts/files/diffs.ts';
import { isTextDiff, searchPattern, textOf } from '../../../models/rules/diffs/diff-lines.ts';
import { rebasedEdits } from '../../../models/rules/diffs/porting.ts';
import type { Context } from '../../core/context.ts';
import type { Depot } from '../../depot/depot.ts';
import { loadContent, loadFileDiff } from './file-diff.ts';

/** A file's diff and, if its two bases are named, which edits came from a rebase. */
export async function loadAskedDiff(
  ctx: Context,
  depot: Depot,
  query: DiffQuery,
): Promise<FileDiff> {
  const { leftBase, rightBase, ignoreWs } = query;
  const diff = await loadFileDiff(ctx, depot, query, ignoreWs);
  if (!leftBase || !rightBase || leftBase === rightBase) return diff;

  async function editsOf(left?: string, right?: string): Promise<Edit[] | null> {
    const other = await loadFileDiff(ctx, depot, { left, right }, ignoreWs);
    return isTextDiff(other) ? other.edits : null;
  }

  const upstream = await editsOf(leftBase, rightBase);
  const earlier = await editsOf(leftBase, query.left);
  const later = await editsOf(rightBase, query.right);
  // In doubt, an edit is the author's.
  if (!upstream || !earlier || !later) return diff;
  return { ...diff, rebased: rebasedEdits({ between: diff.edits, upstream, earlier, later }) };
}

/**
 * Lets a search in a large review fetch only the diffs in which it may find something. One call
 * reads about as much as one diff, and names the contents past that without having read them.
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
