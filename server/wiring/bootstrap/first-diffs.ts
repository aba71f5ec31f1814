import type { FileView } from '../../../models/contracts/repositories/diffs.ts';
import type { ReviewBootstrap } from '../../../models/contracts/reviews/bootstrap.ts';
import { contentsToCompare } from '../../../models/rules/repositories/diffs/diff-lines.ts';
import { inFolderOrder } from '../../../models/rules/reviews/review-page.ts';
import type { Context } from '../../core/context.ts';
import type { Depot } from '../../depot/depot.ts';
import { type ContentPair, loadAskedDiff, openContent } from '../../features/repositories/index.ts';

/** More than a tall window holds. */
const SCREEN_ROWS = 60;
/** What a file takes beside its changed lines: its header, and some context. */
const FRAME_ROWS = 8;
/** A larger file would hold up the rest of the page. */
const MAX_BYTES = 200_000;

function onFirstScreen(files: readonly FileView[]): FileView[] {
  let rows = 0;
  return inFolderOrder(files).filter(({ added, removed }) => {
    const top = rows;
    rows += Math.max(added, removed) + FRAME_ROWS;
    return top < SCREEN_ROWS;
  });
}

async function isSmall(depot: Depot, { left, right }: ContentPair): Promise<boolean> {
  for (const id of [left, right]) {
    if (id && (await openContent(depot, id)).size > MAX_BYTES) return false;
  }
  return true;
}

export async function loadFirstDiffs(
  ctx: Context,
  depot: Depot,
  files: readonly FileView[],
  ignoreWs: boolean,
): Promise<ReviewBootstrap['diffs']> {
  const diffs = onFirstScreen(files).map(async (file) => {
    const ids = contentsToCompare(file);
    if (!(await isSmall(depot, ids))) return [];
    const query = { ...ids, ignoreWs: ignoreWs || undefined };
    return [{ query, diff: await loadAskedDiff(ctx, depot, query) }];
  });
  return (await Promise.all(diffs)).flat();
}
