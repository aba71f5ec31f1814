// What one commit of a version changes, and where its lines are in the version's own diff.
import type { Edit, FileEntry } from '../../../../models/contracts/repositories/diffs.ts';
import type { CommitFiles, LineMap } from '../../../../models/contracts/reviews/commits.ts';
import { toDepotFile } from '../../../../models/rules/repositories/depot-path.ts';
import { isTextDiff } from '../../../../models/rules/repositories/diffs/diff-lines.ts';
import { EVERYTHING } from '../../../../models/rules/reviews/review-page.ts';
import type { Context } from '../../../core/context.ts';
import { NotFound, TooLarge } from '../../../core/errors.ts';
import type { Depot } from '../../../depot/depot.ts';
import { contentsOf, loadFileDiff, presentFiles } from '../../repositories/index.ts';
import { loadCommits } from './queries.ts';

/** Null where no line can be followed. */
async function editsBetween(
  ctx: Context,
  depot: Depot,
  left: FileEntry | null,
  right: FileEntry | null,
): Promise<Edit[] | null> {
  if (!left || !right) return null;
  if (left.id === right.id) return [];
  const diff = await loadFileDiff(ctx, depot, contentsOf({ left, right }));
  return isTextDiff(diff) ? diff.edits : null;
}

export async function filesOfCommit(
  ctx: Context,
  { id, commit }: { id: number; commit: string },
  number?: number,
): Promise<CommitFiles> {
  const { review, depot, version, commits } = await loadCommits(ctx, id, number);
  const found = commits.find((one) => one.id === commit);
  if (!found) throw new NotFound(`That version of review ${id} has no commit ${commit}.`);
  const [parent = null] = found.parents;
  // A push is measured by its sum, so one commit of it can be of any size. A move has two paths.
  const limit = ctx.app.settings.limits.review_files;
  if (parent && (await depot.differsInMorePaths(parent, commit, 2 * limit))) {
    throw new TooLarge(`The commit changes more than ${limit} files. Read it in a clone.`);
  }

  const files = await depot.changedFiles(parent, commit);
  const whole = await depot.changedFiles(version.base, version.commit);
  const inWhole = new Map(whole.map((file) => [file.path, file]));
  const later = await depot.changedFiles(commit, version.commit);
  const laterNames = new Map(later.map(({ path, fromPath }) => [fromPath ?? path, path]));

  const lineMaps: LineMap[] = [];
  for (const file of files) {
    const final = inWhole.get(laterNames.get(file.path) ?? file.path);
    if (!final) continue;
    lineMaps.push({
      depotFile: toDepotFile(review, file.path),
      inVersion: toDepotFile(review, final.path),
      left: await editsBetween(ctx, depot, file.left, final.left),
      right: await editsBetween(ctx, depot, file.right, final.right),
    });
  }
  return { ...presentFiles(ctx, review, files, EVERYTHING), lineMaps };
}
