import { withAddress } from '../../../../models/db/schemas/people.ts';
import type { Context } from '../../../core/context.ts';
import type { ChangedFile, Depot } from '../../../depot/depot.ts';

// Annotating a file walks its history, so only a few, of modest size, are looked at.
const MAX_FILES = 10;
const MAX_FILE_BYTES = 256 * 1024;

/** The commit that wrote each line that the change replaces or, for an insertion, stands beside. */
async function writersOfTouched(depot: Depot, base: string, file: ChangedFile): Promise<string[]> {
  const { left, right, path, fromPath } = file;
  const size = left && (await depot.contentSize(left.id));
  if (!left || size === null || size > MAX_FILE_BYTES || right?.kind === 'submodule') return [];

  const runs = await depot.browser.annotate(base, fromPath ?? path);
  const writers = runs.flatMap(({ commit, count }) => Array<string>(count).fill(commit));
  if (!right) return writers;
  return (await depot.lineEdits(left.id, right.id)).flatMap(({ before: { start, end } }) =>
    start < end ? writers.slice(start, end) : writers.slice(Math.max(0, start - 1), start + 1),
  );
}

/** How many of the touched lines each user changed last, in the files that change most. */
export async function countLastChanged(
  ctx: Context,
  { depot, base }: { depot: string; base: string },
  files: readonly ChangedFile[],
): Promise<Map<string, number>> {
  const weight = ({ lines }: ChangedFile): number => (lines ? lines.added + lines.removed : 0);
  const edited = files.filter((file) => file.left && weight(file) > 0);
  const byCommit = new Map<string, number>();
  for (const file of edited.sort((a, b) => weight(b) - weight(a)).slice(0, MAX_FILES)) {
    for (const commit of await writersOfTouched(ctx.app.depots.open(depot), base, file)) {
      byCommit.set(commit, (byCommit.get(commit) ?? 0) + 1);
    }
  }

  const commit = { $in: [...byCommit.keys()] };
  const changes = await ctx.db.changes.find({ depot, status: 'submitted', commit });
  const users = await ctx.db.users.find(withAddress(changes.map((one) => one.authorEmail)));
  const linesOf = (emails: string[]): number =>
    changes
      .filter(({ authorEmail }) => emails.includes(authorEmail))
      .reduce((sum, change) => sum + (byCommit.get(change.commit) ?? 0), 0);
  return new Map(users.map(({ id, emails }) => [id, linesOf(emails)]));
}
