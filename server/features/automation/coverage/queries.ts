import type { FileCoverage } from '../../../../models/contracts/automation/coverage.ts';
import type { Edit } from '../../../../models/contracts/repositories/diffs.ts';
import { addCoverage, addedAmong, hitsOf } from '../../../../models/rules/automation/coverage.ts';
import { toDepotFile } from '../../../../models/rules/repositories/depot-path.ts';
import type { Context } from '../../../core/context.ts';
import { giveWayToWrites } from '../../../core/give-way.ts';
import type { ChangedFile, Depot } from '../../../depot/depot.ts';
import { anchorOf, contentsOf, loadFileDiff } from '../../repositories/index.ts';
import { loadReview } from '../../reviews/index.ts';
import { listReportingRuns, versionOf } from '../test-runs/index.ts';

const WHOLE_FILE: Edit[] = [{ before: { start: 0, end: 0 }, after: { start: 0, end: Infinity } }];

async function editsOf(ctx: Context, depot: Depot, file: ChangedFile): Promise<Edit[]> {
  if (!file.left) return WHOLE_FILE;
  return (await loadFileDiff(ctx, depot, contentsOf(file))).edits;
}

/** What all the runs that the actor may know of have measured, added up. */
export async function listCoverage(
  ctx: Context,
  id: number,
  asked?: number,
): Promise<FileCoverage[]> {
  const review = await loadReview(ctx, id);
  const version = versionOf(review, asked);
  const runs = await listReportingRuns(ctx, review, version);
  const rows = await ctx.db.coverage.find({ run: { $in: runs.map((run) => run.id) } });
  if (rows.length === 0) return [];

  const depot = ctx.app.depots.open(review.depot);
  const { base = null, commit = '' } = review.versions[version - 1] ?? {};
  const changed = new Map((await depot.changedFiles(base, commit)).map((one) => [one.path, one]));
  const files: FileCoverage[] = [];
  for (const { path, marks } of addCoverage(rows.flatMap((row) => row.files))) {
    const file = changed.get(path);
    if (!file?.right) continue;
    const { covered, uncovered } = hitsOf(marks);
    const edits = await editsOf(ctx, depot, file);
    files.push({
      path,
      covered,
      uncovered,
      added: { covered: addedAmong(covered, edits), uncovered: addedAmong(uncovered, edits) },
      anchor: anchorOf(toDepotFile(review, path)),
      content: file.right.id,
    });
    await giveWayToWrites(ctx.app);
  }
  return files;
}
