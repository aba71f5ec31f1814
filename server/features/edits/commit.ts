import { hasMarkers } from '../../../models/rules/editing/conflict-markers.ts';
import { withCoAuthors } from '../../../models/rules/reviews/descriptions.ts';
import { signedIn } from '../../access/policy.ts';
import type { Context } from '../../core/context.ts';
import { BadRequest, Conflict } from '../../core/errors.ts';
import type { Depot, Identity, NewContent } from '../../depot/depot.ts';
import { listUsers, loadUser } from '../users/index.ts';
import type { Typed } from './merge.ts';
import { checkRoomFor, type Target } from './places.ts';
import { bytesLike, readTextFile } from './text-file.ts';

export interface Work {
  target: Target;
  files: readonly Typed[];
  message: string;
  /** Everyone who had a hand in it. */
  authors: string[];
}

function identityOf({ fullName, emails }: { fullName: string; emails: string[] }): Identity {
  // A name must not be able to end its trailer and begin another.
  return { name: fullName.replace(/[\s<>]+/g, ' ').trim(), email: emails[0] ?? '' };
}

async function contentsOf(
  ctx: Context,
  depot: Depot,
  { target: { commit: parent }, files }: Work,
): Promise<Map<string, NewContent>> {
  const listed = files.map(({ file }) => file);
  // Every old path goes first, so that a file may take the place of another.
  const contents = new Map<string, NewContent>(
    listed.flatMap(({ original }) => (original ? [[original.path, null]] : [])),
  );
  for (const { file, text } of files) {
    const { path, original } = file;
    if (file.deleted) continue;
    if (file.clash && hasMarkers(text)) {
      throw new Conflict(`${path} still has conflict markers. Resolve them, then save again.`);
    }
    if (path !== original?.path) await checkRoomFor(depot, parent, listed, file);
    const from = original && (await readTextFile(ctx, depot, parent, original.path));
    const bytes = bytesLike(ctx, path, from, text);
    contents.delete(path);
    contents.set(path, { bytes, executable: original?.executable ?? false });
  }
  return contents;
}

/** One commit by the actor, on no branch yet, which credits the others as co-authors. */
export async function commitWork(ctx: Context, depot: Depot, work: Work): Promise<string> {
  const saver = signedIn(ctx.actor);
  const author = identityOf(await loadUser(ctx, saver));
  const { commit: parent, review } = work.target;
  const credited = work.authors.filter((id) => id !== saver);
  // A review is committed in its author's name, and only trailers come through that.
  if (review && review.author !== saver) credited.push(saver);
  const partners = await listUsers(ctx, { ids: credited });
  const trailers = partners
    .map(identityOf)
    .map(({ name, email }) => `Co-authored-by: ${name} <${email}>`);

  const contents = await contentsOf(ctx, depot, work);
  const commit = await depot.writeCommit({
    tree: await depot.writeTree(parent, contents),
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
