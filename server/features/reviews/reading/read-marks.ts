import type {
  FileReaders,
  MarkInput,
  ReadMark,
} from '../../../../models/contracts/reviews/reading.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { asDepotFile, pathInBranch } from '../../../../models/rules/repositories/depot-path.ts';
import { MESSAGE_FILE } from '../../../../models/rules/repositories/diffs/message-file.ts';
import { signedIn } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { NotFound } from '../../../core/errors.ts';
import { transact } from '../../../core/transact.ts';
import type { ChangedFile } from '../../../depot/depot.ts';
import { changeDigestOf, changesOf } from '../../repositories/index.ts';
import { loadReview, messageOfVersion } from '../reviews/index.ts';

/** Versions are frozen, so what one does to a file need not be stored with the mark. */
async function withChangeDigests(
  { app }: Context,
  review: Review,
  marks: readonly Omit<ReadMark, 'changeDigest'>[],
): Promise<ReadMark[]> {
  const depot = app.depots.open(review.depot);
  const changes = new Map<number, ReadonlyMap<string, ChangedFile>>();
  for (const version of new Set(marks.map((mark) => mark.version))) {
    const span = review.versions[version - 1];
    if (span) changes.set(version, await changesOf(depot, span));
  }
  return marks.map((mark) => {
    const change = changes.get(mark.version)?.get(pathInBranch(review, mark.depotFile) ?? '');
    return { ...mark, changeDigest: changeDigestOf(change) };
  });
}

/** Who has read each file of a review, or only the one named. Lists leave the message out. */
export async function listReaders(ctx: Context, id: number, only?: string): Promise<FileReaders[]> {
  const review = await loadReview(ctx, id);
  const stored = await ctx.db.readMarks.find({
    review: id,
    depotFile: only ?? { $ne: MESSAGE_FILE },
  });
  const byFile = new Map<string, FileReaders>();
  for (const mark of await withChangeDigests(ctx, review, stored)) {
    const { depotFile, user, version, digest, changeDigest } = mark;
    const readBy = { ...byFile.get(depotFile)?.readBy, [user]: { version, digest, changeDigest } };
    byFile.set(depotFile, { review: id, depotFile, readBy });
  }
  return [...byFile.values()];
}

export async function ownMarks(ctx: Context, id: number): Promise<ReadMark[]> {
  const review = await loadReview(ctx, id);
  const user = ctx.actor.id;
  if (user === null) return [];
  return withChangeDigests(ctx, review, await ctx.db.readMarks.find({ review: id, user }));
}

/** The content that a version gives a file: null where it has no such file. */
async function digestOf(
  ctx: Context,
  review: Review,
  { version, path, digest }: MarkInput,
): Promise<string | null> {
  const { id } = review;
  const { commit } = review.versions[version - 1] ?? {};
  if (!commit) throw new NotFound(`There is no version ${version} of review ${id}.`);
  if (path === MESSAGE_FILE) return digest ?? (await messageOfVersion(ctx, review, version)).digest;

  const depot = ctx.app.depots.open(review.depot);
  const inBranch = pathInBranch(review, path);
  // Any version counts, since a comparison can show a file that only the earlier one changed.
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
  { mayLackSlashes, ...input }: MarkInput & { mayLackSlashes?: boolean },
  read: boolean,
): Promise<FileReaders[]> {
  const user = signedIn(ctx.actor);
  const review = await loadReview(ctx, id);
  const path = asDepotFile(review, input.path, { mayLackSlashes });
  const key = { review: id, user, depotFile: path };
  const $set = { version: input.version, digest: await digestOf(ctx, review, { ...input, path }) };
  const marks = await withChangeDigests(ctx, review, [{ ...key, ...$set }]);
  await transact(ctx, async (tx) => {
    // Both must really write the row. Deleting none, or setting what is there, would not collide
    // with a concurrent change, and their events could then come in the wrong order.
    await tx.db.readMarks.delete(key);
    await tx.db.readMarks.update(key, { $set }, { upsert: true });
    if (!read) await tx.db.readMarks.delete(key);
    for (const mark of marks) await tx.record({ type: 'file.marked', data: { mark, read } });
  });
  return listReaders(ctx, id, path);
}
