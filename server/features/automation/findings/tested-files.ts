// A run of the commit queue tests a candidate: the version merged with its branch. A file may have
// other line numbers there, or even another path.
import type { TestRun } from '../../../../models/contracts/automation/test-runs.ts';
import type { Edit, FileEntry } from '../../../../models/contracts/repositories/diffs.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { bareLines } from '../../../../models/rules/comments/suggestions.ts';
import { isTextDiff, textOf } from '../../../../models/rules/repositories/diffs/diff-lines.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict } from '../../../core/errors.ts';
import { giveWayToWrites } from '../../../core/give-way.ts';
import type { ChangedFile } from '../../../depot/depot.ts';
import { contentsOf, loadFileDiff } from '../../repositories/index.ts';

/** A file that the version changes. `path` is the one that it has there. */
export interface TestedFile extends Pick<ChangedFile, 'path' | 'right' | 'encoding'> {
  tested: FileEntry | null;
}

export interface TestedFiles {
  commit: string;
  /** By their paths in `commit`. */
  files: Map<string, TestedFile>;
}

export async function listTestedFiles(
  { app }: Context,
  review: Review,
  { version, candidate }: TestRun,
): Promise<TestedFiles> {
  const depot = app.depots.open(review.depot);
  const { base = null, commit = '' } = review.versions[version - 1] ?? {};
  if (candidate && !(await depot.isCommit(candidate.commit))) {
    throw new Conflict('The commit that this run tested is gone.');
  }
  const merged = candidate ? await depot.changedFiles(commit, candidate.commit) : [];
  const inCandidate = new Map(merged.map((file) => [file.fromPath ?? file.path, file]));

  const files = new Map<string, TestedFile>();
  for (const { path, right, encoding } of await depot.changedFiles(base, commit)) {
    const other = inCandidate.get(path);
    files.set(other?.path ?? path, { path, right, encoding, tested: other ? other.right : right });
  }
  return { commit: candidate?.commit ?? commit, files };
}

export interface TestedText {
  /** The lines that the run saw. */
  lines: string[];
  /** The number of lines in the version. */
  shownCount: number;
  /** From those lines to the version's. Null if they cannot be compared. */
  edits: Edit[] | null;
}

export async function loadTestedText(
  ctx: Context,
  review: Review,
  { tested, right, encoding }: TestedFile,
): Promise<TestedText> {
  await giveWayToWrites(ctx.app);
  const isSame = tested?.id === right?.id;
  const sides = contentsOf({ left: isSame ? null : tested, right, encoding });
  const diff = await loadFileDiff(ctx, ctx.app.depots.open(review.depot), sides);
  const shown = bareLines(textOf(diff.right));
  if (isSame) return { lines: shown, shownCount: shown.length, edits: [] };
  const edits = isTextDiff(diff) ? diff.edits : null;
  return { lines: bareLines(textOf(diff.left)), shownCount: shown.length, edits };
}
