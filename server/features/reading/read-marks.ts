import type {
  FileReaders,
  MarkInput,
  ReadMark,
} from '../../../models/contracts/reviews/reading.ts';
import { pathInBranch } from '../../../models/rules/files/depot-path.ts';
import { signedIn } from '../../access/policy.ts';
import type { Context } from '../../core/context.ts';
import { NotFound } from '../../core/errors.ts';
import { transact } from '../../core/transact.ts';
import { loadReview } from '../reviews/index.ts';

/** Who has read each file of a review, or only the one named. */
export async function listReaders(ctx: Context, id: number, only?: string): Promise<FileReaders[]> {
  const { id: review } = await loadReview(ctx, id);
  const marks = await ctx.db.readMarks.find({ review, ...(only && { depotFile: only }) });
  const byFile = new Map<string, FileReaders>();
  for (const { depotFile, user, version, digest } of marks) {
    const readBy = { ...byFile.get(depotFile)?.readBy, [user]: { version, digest } };
    byFile.set(depotFile, { review, depotFile, readBy });
  }
  return [...byFile.values()];
}

export async function ownMarks(ctx: Context, id: number): Promise<ReadMark[]> {
  const { id: review } = await loadReview(ctx, id);
  const user = ctx.actor.id;
  return user === null ? [] : ctx.db.readMarks.find({ review, user });
}

/** The content that a version gives a file: null where it has no such file. */
async function digestOf(
  ctx: Context,
  id: number,
  { version, path }: MarkInput,
): Promise<string | null> {
  const review = await loadReview(ctx, id);
  const { commit } = review.versions[version - 1] ?? {};
  if (!commit) throw new NotFound(`There is no version ${version} of review ${id}.`);

  const depot = ctx.app.depots.open(review.depot);
  const inBranch = pathInBranch(review, path);
  // Any version counts, since between two of them a file shows that only the earlier one changed.
  for (const other of review.versions.toReversed()) {
    const files = await depot.changedFiles(other.base, other.commit);
    const names = files.flatMap((file) => [file.path, file.fromPath ?? file.path]);
    const name = names.find((one) => one === inBranch);
    if (name) return (await depot.fileAt(commit, name))?.id ?? null;
  }
  throw new NotFound(`There is no file ${path} in review ${id}.`);
}

export async function markFile(
  ctx: Context,
  id: number,
  input: MarkInput,
  read: boolean,
): Promise<FileReaders[]> {
  const mark = { review: id, user: signedIn(ctx.actor), depotFile: input.path };
  const $set = { version: input.version, digest: await digestOf(ctx, id, input) };
  return transact(ctx, async (tx) => {
    if (read) await tx.db.readMarks.update(mark, { $set }, { upsert: true });
    else await tx.db.readMarks.delete(mark);
    await tx.record({ type: 'file.marked', data: { mark: { ...mark, ...$set }, read } });
    return listReaders(tx, id, input.path);
  });
}
