import { withLf } from '../../../../models/rules/editing/edited-text.ts';
import { baseName } from '../../../../models/rules/repositories/depot-path.ts';
import { withCoAuthors } from '../../../../models/rules/reviews/descriptions.ts';
import { coAuthorTrailer } from '../../../../models/rules/reviews/trailers.ts';
import { signedIn } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { BadRequest } from '../../../core/errors.ts';
import type { Depot, NewContent, Tree } from '../../../depot/depot.ts';
import { identityOf, listUsers, loadUser } from '../../people/index.ts';
import type { OpenDepot } from '../../repositories/index.ts';
import { checkTypedPointers } from '../../repositories/index.ts';
import { type Added, CLEANING_ATTRIBUTES, clean } from './clean.ts';
import type { Typed } from './merge.ts';
import { checkRoomFor, type Target } from './places.ts';
import { bytesLike, readTextFile } from './text-file.ts';

export interface Work {
  target: Target;
  files: readonly Typed[];
  message: string;
  /** Everyone who typed in it. */
  authors: string[];
}

export interface Written extends Added {
  executable: boolean;
  isUnchanged: boolean;
}

async function writtenFiles(
  ctx: Context,
  depot: Depot,
  parent: string,
  files: readonly Typed[],
): Promise<Written[]> {
  const listed = files.map(({ file }) => file);
  const written: Written[] = [];
  for (const { file, text } of files) {
    const { path, original } = file;
    if (file.deleted) continue;
    const isInPlace = path === original?.path;
    if (!isInPlace) await checkRoomFor(depot, parent, listed, file);
    const from = original && (await readTextFile(ctx, depot, parent, original.path, original));
    written.push({
      path,
      bytes: bytesLike(ctx, path, from, text),
      executable: original?.executable ?? false,
      hadCrlf: from?.text.includes('\r\n') ?? false,
      isUnchanged: isInPlace && text === withLf(from?.text ?? ''),
    });
  }
  return written;
}

/** The files of `parent`, with those of an edit. */
export async function treeOf(
  ctx: Context,
  open: OpenDepot,
  parent: string,
  files: readonly Typed[],
): Promise<Tree> {
  const written = await writtenFiles(ctx, open.depot, parent, files);
  const kept = new Set(written.map(({ path }) => path));
  const removed = files.flatMap(({ file: { original } }) =>
    original && !kept.has(original.path) ? original.path : [],
  );
  return addToTree(ctx, open, parent, { written, removed });
}

/** What `git add` would make of these files, on top of `parent`. */
export async function addToTree(
  ctx: Context,
  { info, depot }: OpenDepot,
  parent: string,
  { written, removed }: { written: readonly Written[]; removed: readonly string[] },
): Promise<Tree> {
  // Old paths are removed first, so that a file can replace a folder.
  const contents = new Map<string, NewContent>(removed.map((path) => [path, null]));
  // The edit's own attribute files count, as those of a work tree do.
  const isAttributes = ({ path }: Written): boolean => baseName(path) === '.gitattributes';
  for (const file of written.filter(isAttributes)) contents.set(file.path, file);
  const withAttributes = contents.size === 0 ? parent : await depot.writeTree(parent, contents);

  const changed = written.filter(({ isUnchanged }) => !isUnchanged);
  await checkTypedPointers(
    ctx,
    info.name,
    changed.map(({ path, bytes }) => [path, bytes] as const),
  );
  const paths = changed.map(({ path }) => path);
  const attributes = await depot.attributes(withAttributes, paths, CLEANING_ATTRIBUTES);
  for (const [index, file] of changed.entries()) {
    contents.set(file.path, { ...file, bytes: await clean(depot, file, attributes[index] ?? {}) });
  }
  return depot.writeTree(parent, contents);
}

/** One commit by the actor, on no branch yet, which credits the others as co-authors. */
export async function commitTree(
  ctx: Context,
  depot: Depot,
  tree: Tree,
  work: Omit<Work, 'files'>,
): Promise<string> {
  const saver = signedIn(ctx.actor);
  const author = identityOf(await loadUser(ctx, saver));
  const { commit: parent, review } = work.target;
  const credited = work.authors.filter((id) => id !== saver);
  // A review is committed in its author's name, so others are credited only by trailers.
  if (review && review.author !== saver) credited.push(saver);
  const partners = await listUsers(ctx, { ids: credited });
  const trailers = partners.map(identityOf).map(coAuthorTrailer);

  const commit = await depot.writeCommit({
    tree,
    parents: [parent],
    author,
    committer: author,
    message: withCoAuthors(work.message, trailers),
  });
  if ((await depot.changedFiles(parent, commit)).length === 0) {
    throw new BadRequest('There is nothing to save: no file differs.');
  }
  return commit;
}

export async function commitWork(ctx: Context, open: OpenDepot, work: Work): Promise<string> {
  const tree = await treeOf(ctx, open, work.target.commit, work.files);
  return commitTree(ctx, open.depot, tree, work);
}
