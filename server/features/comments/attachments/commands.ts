import { createWriteStream } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Attachment } from '../../../../models/contracts/attached-files.ts';
import type { NewAttachment } from '../../../../models/contracts/comments/attachments.ts';
import type { Comment } from '../../../../models/contracts/comments/comments.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { signedIn } from '../../../access/policy.ts';
import { now } from '../../../core/clock.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import type { Erasure } from '../../../core/erasure.ts';
import { invalidField } from '../../../core/errors.ts';
import { nextId } from '../../../core/ids.ts';
import { enqueueOnce } from '../../../queue/tasks.ts';

declare module '../../../../models/db/records.ts' {
  interface TaskPayloads {
    'attachments.sweep': Record<string, never>;
  }
}

/** How long a file that is in no comment is kept, in case its unsent text is posted. */
const LOOSE_SECONDS = 7 * 24 * 60 * 60;
/** A `looseSince` this far ahead keeps a draft's file from being swept. */
const HELD = Number.MAX_SAFE_INTEGER;
const MAX_NAME_LENGTH = 255;
const IN_NO_DESCRIPTION = { review: { $exists: false } };

/** The file's name is user input, so the path uses only its id. */
export function pathOf(ctx: Context, id: number): string {
  return join(ctx.app.settings.data, 'attachments', String(id));
}

function checkName(given: string): string {
  const name = given.replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}/\\]/gu, '_').trim();
  if (name === '') throw invalidField('name', 'Must not be empty.');
  if (name.length > MAX_NAME_LENGTH) {
    throw invalidField('name', `Is longer than ${MAX_NAME_LENGTH} characters.`);
  }
  return name;
}

export async function storeUpload(
  ctx: Context,
  { file, name }: NewAttachment,
): Promise<Attachment> {
  const user = signedIn(ctx.actor);
  const attachment = {
    name: checkName(name ?? file.name),
    size: file.size,
    id: await nextId(ctx, 'attachment'),
  };
  // The record comes first, so that the sweep finds a file that a crash left half written.
  await ctx.db.attachments.insert({ ...attachment, user, comment: null, looseSince: now() });
  const path = pathOf(ctx, attachment.id);
  await mkdir(dirname(path), { recursive: true });
  await pipeline(file.stream(), createWriteStream(path, { flush: true }));
  return attachment;
}

/** Makes `ids`, which must be the actor's own uploads, the attachments of a comment. */
export async function attachTo(
  tx: Transaction,
  comment: Pick<Comment, 'id' | 'attachments'>,
  ids: readonly number[],
): Promise<Attachment[]> {
  for (const id of comment.attachments.filter((one) => !ids.includes(one))) {
    await tx.db.attachments.update({ id }, { $set: { looseSince: now() } });
  }
  const attached: Attachment[] = [];
  for (const id of new Set(ids)) {
    const record = await tx.db.attachments.update(
      { id, user: signedIn(tx.actor), comment: { $in: [null, comment.id] }, ...IN_NO_DESCRIPTION },
      { $set: { comment: comment.id, looseSince: null } },
    );
    if (!record) throw invalidField('attachments', `You have no unused upload ${id}.`);
    attached.push({ id, name: record.name, size: record.size });
  }
  return attached;
}

/** Makes `ids` the attachments of a description. New ones must be the actor's own uploads. */
export async function attachToDescription(
  tx: Transaction,
  { id: review, attachments: before = [] }: Review,
  ids: readonly number[],
): Promise<Attachment[]> {
  const removed = before.map(({ id }) => id).filter((id) => !ids.includes(id));
  await tx.db.attachments.updateAll({ id: { $in: removed } }, { $set: { looseSince: now() } });
  const own = { user: signedIn(tx.actor), comment: null, looseSince: { $ne: HELD } };
  const attached: Attachment[] = [];
  for (const id of new Set(ids)) {
    const record =
      before.find((one) => one.id === id) ??
      (await tx.db.attachments.update(
        { id, ...own, $or: [IN_NO_DESCRIPTION, { review }] },
        { $set: { review, looseSince: null } },
      ));
    if (!record) throw invalidField('attachments', `You have no unused upload ${id}.`);
    attached.push({ id, name: record.name, size: record.size });
  }
  return attached;
}

/** Keeps the actor's uploads `ids` for as long as a saved draft has them, in place of `before`. */
export async function holdForDraft(
  tx: Transaction,
  before: readonly number[],
  ids: readonly number[],
): Promise<Attachment[]> {
  const unused = { user: signedIn(tx.actor), comment: null, ...IN_NO_DESCRIPTION };
  await tx.db.attachments.updateAll(
    { ...unused, id: { $in: before } },
    { $set: { looseSince: now() } },
  );
  const held: Attachment[] = [];
  for (const id of new Set(ids)) {
    const record = await tx.db.attachments.update(
      { ...unused, id, looseSince: { $ne: HELD } },
      { $set: { looseSince: HELD } },
    );
    if (!record) throw invalidField('attachments', `You have no unused upload ${id}.`);
    held.push({ id, name: record.name, size: record.size });
  }
  return held;
}

/** Hides every file that a comment ever had, and marks it for the next sweep to delete. */
export function discardAttachments(tx: Transaction, comment: number): Promise<void> {
  return tx.db.attachments.updateAll({ comment }, { $set: { user: null, looseSince: 0 } });
}

/** The same for the files of drafts that are erased. */
export function discardHeld(tx: Transaction, ids: readonly number[]): Promise<void> {
  const held = { id: { $in: ids }, comment: null };
  return tx.db.attachments.updateAll(held, { $set: { user: null, looseSince: 0 } });
}

export async function sweepAttachments(ctx: Context): Promise<void> {
  const expired = { looseSince: { $lt: now() - LOOSE_SECONDS } };
  for (const { id } of await ctx.db.attachments.find(expired)) {
    // Without an owner, it cannot be attached between here and its deletion.
    if (!(await ctx.db.attachments.update({ id, ...expired }, { $set: { user: null } }))) continue;
    await rm(pathOf(ctx, id), { force: true });
    await ctx.db.attachments.delete({ id });
  }
}

/** Files are not part of a transaction, so a task deletes those of an erased review. */
export async function eraseAttachments(tx: Transaction, { review }: Erasure): Promise<void> {
  await tx.db.attachments.updateAll({ review }, { $set: { user: null, looseSince: 0 } });
  await enqueueOnce(tx, 'attachments.sweep', {});
}
