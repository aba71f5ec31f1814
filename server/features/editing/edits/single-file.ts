// Reading and saving one file with plain calls, without a shared document.

import type { FileInfo, FileInput } from '../../../../models/contracts/editing/edits.ts';
import type { Change } from '../../../../models/contracts/repositories/changes.ts';
import { withLf } from '../../../../models/rules/editing/edited-text.ts';
import { toDepotFile } from '../../../../models/rules/repositories/depot-path.ts';
import { publicUrl } from '../../../core/address.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict, NotFound } from '../../../core/errors.ts';
import {
  findSubmitted,
  headOfBranch,
  loadChange,
  loadFileDiff,
  openDepot,
  writeDepot,
} from '../../repositories/index.ts';
import { commitWork } from './commit.ts';
import { mergeFiles } from './merge.ts';
import { type FilePlace, findPlace, findTarget } from './places.ts';
import { messageOf, publish, withChangeNumber } from './publish.ts';
import { checkEditsAllowed } from './store.ts';
import { readTextFile } from './text-file.ts';

interface Revision {
  change: Change;
  /** The revision, in the form of the `v` parameter. */
  name: string;
}

/** An address holds the names of a depot path, or the whole path in base64. */
export function placeInAddress(ctx: Context, names: readonly string[]): Promise<FilePlace> {
  const decoded = names.length === 1 ? Buffer.from(`${names}`, 'base64url').toString() : '';
  return findPlace(ctx, decoded.startsWith('//') ? decoded : names.join('/'));
}

async function findRevision(ctx: Context, place: FilePlace, asked = 'head'): Promise<Revision> {
  const open = await openDepot(ctx, place.depot);
  const missing = new NotFound(`${toDepotFile(place, place.path)} has no revision ${asked}.`);
  const number = Number(asked.replace(/\D/g, ''));
  if (asked.startsWith('@=')) {
    const change = await loadChange(ctx, number);
    if (change.depot !== place.depot) throw missing;
    if (change.status === 'pending') return { change, name: asked };
  }

  const commits = await open.depot.revisions(await headOfBranch(open, place.branch), place.path);
  const changes = await ctx.db.changes.find({
    depot: place.depot,
    status: 'submitted',
    commit: { $in: commits },
  });
  const byCommit = new Map(changes.map((change) => [change.commit, change]));
  const inOrder = commits.map((commit) => byCommit.get(commit));
  const index = asked.startsWith('@')
    ? inOrder.findLastIndex((change) => change !== undefined && change.id <= number)
    : (number || commits.length) - 1;
  const change = inOrder[index];
  if (!change) throw missing;
  return { change, name: `#${index + 1}` };
}

async function describe(
  ctx: Context,
  place: FilePlace,
  { change, name }: Revision,
): Promise<FileInfo> {
  const fileName = toDepotFile(place, place.path);
  const { depot } = await openDepot(ctx, place.depot);
  const entry = await depot.fileAt(change.commit, place.path);
  if (!entry || entry.kind === 'submodule')
    throw new NotFound(`There is no file ${fileName}${name}.`);
  const { right } = await loadFileDiff(ctx, depot, { right: entry.id });
  const address = fileName.slice(2).split('/').map(encodeURIComponent).join('/');
  const version = encodeURIComponent(name.replace('#', ''));
  return {
    fileName,
    contentLink: `${publicUrl(ctx.app.settings)}/view/${address}?v=${version}`,
    fileRevision: name,
    contentType: right?.format === 'text' ? 'text/plain' : 'application/octet-stream',
    changeId: change.id,
  };
}

async function rememberRead(ctx: Context, place: FilePlace, change: Change): Promise<void> {
  if (ctx.actor.id === null) return;
  await ctx.db.fileReads.update(
    { user: ctx.actor.id, depotFile: toDepotFile(place, place.path) },
    { $set: { change: change.id, at: new Date() } },
    { upsert: true },
  );
}

export async function readFile(ctx: Context, place: FilePlace, asked?: string): Promise<FileInfo> {
  const revision = await findRevision(ctx, place, asked);
  // A deleted file counts as read too, since the caller now knows that it is gone.
  await rememberRead(ctx, place, revision.change);
  return describe(ctx, place, revision);
}

/** The base of the new content: the revision that the caller names, or else the one last read. */
async function findSource(ctx: Context, place: FilePlace, asked?: string): Promise<Change | null> {
  if (asked !== undefined) return (await findRevision(ctx, place, asked)).change;
  const depotFile = toDepotFile(place, place.path);
  const read = await ctx.db.fileReads.findOne({ user: ctx.actor.id ?? '', depotFile });
  return read && loadChange(ctx, read.change);
}

export async function writeFile(
  ctx: Context,
  place: FilePlace,
  input: FileInput,
): Promise<FileInfo> {
  checkEditsAllowed(ctx);
  const { path } = place;
  const source = await findSource(ctx, place, input.fileRevision);
  const isPending = source?.status === 'pending';
  const review = isPending && input.description === undefined ? source.review : null;
  const message = messageOf(ctx, input, review);

  const published = await writeDepot(ctx, place.depot, async (writer) => {
    const { depot } = writer;
    const target = await findTarget(ctx, writer, { ...place, review });
    // When saving outside its review, a pending change's edits count as part of the new content.
    const from = (isPending && review === null ? source.base : source?.commit) ?? target.commit;
    const { original = null } = (await readTextFile(ctx, depot, from, path)) ?? {};
    const text = original ? withLf(input.content.replace(/^\uFEFF/, '')) : input.content;
    const file = { key: path, path, original, deleted: false, clash: null };

    const merged = await mergeFiles({ ctx, depot, from, to: target.commit }, [{ file, text }]);
    const [result] = merged.files;
    if (merged.conflicts.length > 0 || result?.file.path !== path) {
      throw new Conflict(
        `Someone changed ${path} since you read it, in conflict with your content. Read it again.`,
      );
    }
    const work = { target, files: merged.files, message, authors: [] };
    const commit = await commitWork(ctx, writer, work);
    const made = await publish(ctx, writer, { target, commit, message, input });
    // After a merge, the caller has not seen the other side's changes, so their base stays.
    const landed = result.text === text && (await findSubmitted(ctx, place.depot, commit));
    if (landed) await rememberRead(ctx, place, landed);
    return made;
  });
  const { change } = await withChangeNumber(ctx, place.depot, published);
  return describe(ctx, place, await findRevision(ctx, place, `@=${change}`));
}
