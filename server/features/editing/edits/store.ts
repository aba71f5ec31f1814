import { randomBytes } from 'node:crypto';
import type { Filter } from 'mongodb';
import type { EditedFile, SharedEdit } from '../../../../models/contracts/editing/edits.ts';
import type { EditRecord } from '../../../../models/db/schemas/editing.ts';
import { unindexed } from '../../../../models/db/unindexed.ts';
import { isRestorable } from '../../../../models/rules/editing/edits.ts';
import { coversHolds } from '../../../../models/rules/people/privacy.ts';
import { loadDirectory } from '../../../access/directory.ts';
import { authorize } from '../../../access/policy.ts';
import { hiddenAmong } from '../../../access/visibility.ts';
import { changeWork } from '../../../access/work-changes.ts';
import { now } from '../../../core/clock.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { Conflict, Forbidden, NotFound } from '../../../core/errors.ts';
import { transact } from '../../../core/transact.ts';
import { type DepotWriter, writeDepot } from '../../repositories/index.ts';
import { holdsAfter, seesOwnHolds } from './privacy.ts';

export function checkEditsAllowed(ctx: Context): void {
  if (!ctx.app.settings.files.allow_edits) {
    throw new Forbidden('Editing files is turned off on this server (files.allow_edits).');
  }
}

export function newEdit(
  place: Pick<SharedEdit, 'depot' | 'branch' | 'review' | 'version' | 'base'>,
  files: EditedFile[],
): EditRecord {
  return {
    ...place,
    id: randomBytes(8).toString('hex'),
    files,
    keys: files.map(({ key }) => key),
    takenOut: [],
    suggestions: [],
    late: [],
    authors: [],
    people: [],
    away: [],
    seats: [],
    created: now(),
    updated: now(),
    ending: null,
    revision: 0,
  };
}

export function presentEdit({
  seats,
  flushes,
  keys,
  takenOut,
  holds,
  stop,
  ...edit
}: EditRecord): SharedEdit {
  return edit;
}

export async function loadEdit(ctx: Context, id: string): Promise<EditRecord> {
  authorize(ctx.actor, 'site.view');
  const edit = await ctx.db.edits.findOne({ id });
  if (!edit || (await hiddenAmong(ctx, [edit.review])).size > 0) {
    throw new NotFound(`There is no edit ${id}.`);
  }
  authorize(ctx.actor, 'depot.read', edit);
  if (!seesOwnHolds(ctx.actor, edit, edit.holds)) throw new NotFound(`There is no edit ${id}.`);
  return edit;
}

export async function loadWritableEdit(ctx: Context, id: string): Promise<EditRecord> {
  const edit = await loadEdit(ctx, id);
  authorize(ctx.actor, 'depot.write', edit);
  checkEditsAllowed(ctx);
  return edit;
}

/** An edit that the actor may work on now. */
async function loadOpenEdit(ctx: Context, id: string): Promise<EditRecord> {
  const edit = await loadWritableEdit(ctx, id);
  const { ending } = edit;
  if (!ending) return edit;
  throw new Conflict(
    ending.action === 'discard'
      ? `${ending.user} has discarded this edit.`
      : `${ending.user} has already saved this edit, as change ${ending.change}.`,
  );
}

async function listEdits(ctx: Context, filter: Filter<EditRecord>): Promise<SharedEdit[]> {
  authorize(ctx.actor, 'site.view');
  const edits = await ctx.db.edits.find(unindexed(filter), {
    sort: { created: -1, id: -1 },
  });
  const hidden = await hiddenAmong(
    ctx,
    edits.map(({ review }) => review),
  );
  return edits
    .filter((edit) => seesOwnHolds(ctx.actor, edit, edit.holds) && !hidden.has(edit.review ?? 0))
    .map(presentEdit);
}

export function listOpenEdits(ctx: Context): Promise<SharedEdit[]> {
  return listEdits(ctx, { ending: null });
}

/** Those that can be restored, or have late typing. */
export async function listEndedEdits(ctx: Context): Promise<SharedEdit[]> {
  const edits = await listEdits(ctx, {
    ending: { $ne: null },
    $or: [{ 'ending.action': 'discard' }, { late: { $ne: [] } }],
  });
  return edits.filter((edit) => edit.late.length > 0 || isRestorable(edit, now()));
}

/** Stores an edit together with the event that tells of it. */
export async function storeEdit(tx: Transaction, changed: EditRecord): Promise<EditRecord> {
  const holds = holdsAfter({ ...tx.actor, directory: await loadDirectory(tx.app) }, changed);
  const review =
    changed.review === null ? null : await tx.db.reviews.findOne({ id: changed.review });
  const projects = review?.projects ?? [];
  const isMorePrivate = review && !coversHolds(projects, holds);
  const edit: EditRecord = {
    ...changed,
    ...(isMorePrivate && { hasOwnChat: true }),
    holds,
    updated: now(),
    revision: changed.revision + 1,
  };
  if (changed.revision > 0 && holds.length > (changed.holds ?? []).length) {
    await changeWork(tx, { kind: 'edits', reviews: [] });
  }
  await (changed.revision === 0
    ? tx.db.edits.insert(edit)
    : tx.db.edits.replace({ id: edit.id }, edit));
  await tx.record({ type: 'edit.updated', data: { edit: presentEdit(edit), projects, holds } });
  return edit;
}

export function withAuthors(edit: EditRecord, users: Iterable<string>): EditRecord {
  return { ...edit, authors: [...new Set([...edit.authors, ...users])] };
}

/** Loads the edit again before changing it, since people join, leave and type without a lease. */
export function changeEdit(
  ctx: Context,
  id: string,
  change: (edit: EditRecord, tx: Transaction) => EditRecord | Promise<EditRecord>,
): Promise<EditRecord> {
  return transact(ctx, async (tx) => storeEdit(tx, await change(await loadEdit(tx, id), tx)));
}

/** An edit's base and list of files change only under its depot's lease. */
export async function holdEdit<Result>(
  ctx: Context,
  id: string,
  work: (edit: EditRecord, writer: DepotWriter) => Promise<Result>,
): Promise<Result> {
  const { depot } = await loadEdit(ctx, id);
  return writeDepot(ctx, depot, async (writer) => work(await loadOpenEdit(ctx, id), writer));
}
