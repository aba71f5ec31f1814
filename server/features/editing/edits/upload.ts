// Uploaded files become one commit, which goes the same way as a saved edit.

import { readFile } from 'node:fs/promises';
import type { EditedFile, Saved, UploadInput } from '../../../../models/contracts/editing/edits.ts';
import { signedIn } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { invalidField, TooLarge } from '../../../core/errors.ts';
import { describeLimit } from '../../../core/parse.ts';
import type { Depot } from '../../../depot/depot.ts';
import { attachmentPath } from '../../comments/index.ts';
import { findSubmitted, type OpenDepot, writeDepot } from '../../repositories/index.ts';
import { addToTree, commitTree, type Written } from './commit.ts';
import { checkRoomFor, type FilePlace, findPlace, findTarget } from './places.ts';
import { messageOf, publish, withChangeNumber } from './publish.ts';
import { checkEditsAllowed } from './store.ts';

interface Uploaded extends FilePlace {
  attachment: number;
}

/** They are held in memory together, so one upload is as limited as one attachment. */
async function checkAttachments(ctx: Context, ids: readonly number[]): Promise<void> {
  const unused = { id: { $in: ids }, user: signedIn(ctx.actor), comment: null };
  const sizes = new Map((await ctx.db.attachments.find(unused)).map(({ id, size }) => [id, size]));
  const missing = ids.find((id) => !sizes.has(id));
  if (missing) throw invalidField('files', `You have no unused upload ${missing}.`);
  const limit = ctx.app.settings.limits.attachment_bytes;
  const size = ids.reduce((sum, id) => sum + (sizes.get(id) ?? 0), 0);
  if (size > limit) {
    throw new TooLarge(`An upload holds ${describeLimit(limit)} at most. Push larger ones.`);
  }
  await ctx.app.disks.checkRoom('uploads', size);
}

async function placesOf(ctx: Context, input: UploadInput): Promise<[Uploaded, ...Uploaded[]]> {
  const uploads: Uploaded[] = [];
  for (const { name, attachment } of input.files) {
    if (name.includes('/')) throw invalidField('files', `${name} is not the name of a file.`);
    const place = await findPlace(ctx, `${input.folder.replace(/\/$/, '')}/${name}`);
    if (uploads.some(({ path }) => path === place.path)) {
      throw invalidField('files', `Two files are named ${name}.`);
    }
    uploads.push({ ...place, attachment });
  }
  const [first, ...others] = uploads;
  if (!first) throw invalidField('files', 'Choose a file.');
  return [first, ...others];
}

/** Refuses to replace what the uploader has not seen. */
async function checkUnchanged(
  ctx: Context,
  { info, depot }: OpenDepot,
  { base, head }: { base: string; head: string },
  uploads: readonly Uploaded[],
): Promise<void> {
  if (!(await findSubmitted(ctx, info.name, base))) {
    throw invalidField('base', `Must be a commit of the depot ${info.name}.`);
  }
  const changed: string[] = [];
  for (const { path } of base === head ? [] : uploads) {
    const present = await depot.fileAt(head, path);
    if (present && present.id !== (await depot.fileAt(base, path))?.id) changed.push(path);
  }
  if (changed.length === 0) return;
  const text = `Someone changed ${changed.join(', ')} meanwhile. Save again to replace that.`;
  throw invalidField('base', text);
}

async function asWritten(
  ctx: Context,
  depot: Depot,
  head: string,
  { path, attachment }: Uploaded,
): Promise<Written> {
  const present = await depot.fileAt(head, path);
  if (present?.kind !== 'file' && present?.kind !== 'executable') {
    const file: EditedFile = { key: path, path, original: null, deleted: false, clash: null };
    await checkRoomFor(depot, head, [], file);
  }
  return {
    path,
    bytes: await readFile(attachmentPath(ctx, attachment)),
    executable: present?.kind === 'executable',
    hadCrlf: present !== null && (await depot.content(present.id)).includes('\r\n'),
    isUnchanged: false,
  };
}

export async function uploadFiles(ctx: Context, input: UploadInput): Promise<Saved> {
  checkEditsAllowed(ctx);
  const message = messageOf(ctx, input, null);
  const uploads = await placesOf(ctx, input);
  const [{ depot, branch }] = uploads;

  const published = await writeDepot(ctx, depot, async (writer) => {
    await checkAttachments(
      ctx,
      uploads.map(({ attachment }) => attachment),
    );
    const target = await findTarget(ctx, writer, { branch, review: null });
    const head = target.commit;
    await checkUnchanged(ctx, writer, { base: input.base, head }, uploads);
    const written: Written[] = [];
    for (const upload of uploads) written.push(await asWritten(ctx, writer.depot, head, upload));
    const tree = await addToTree(ctx, writer, head, { written, removed: [] });
    const commit = await commitTree(ctx, writer.depot, tree, { target, message, authors: [] });
    return publish(ctx, writer, { target, commit, message, input });
  });
  return withChangeNumber(ctx, depot, published);
}
