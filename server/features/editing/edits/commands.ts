import * as Y from 'yjs';
import type { EditedFile, FilePatch, NewEdit } from '../../../../models/contracts/editing/edits.ts';
import type { EditRecord } from '../../../../models/db/schemas/editing.ts';
import { withLf } from '../../../../models/rules/editing/edited-text.ts';
import { toDepotFile } from '../../../../models/rules/repositories/depot-path.ts';
import { liesAtOrUnder } from '../../../../models/rules/reviews/merge-conflicts.ts';
import { signedIn } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict, invalidField, NotFound, TooLarge } from '../../../core/errors.ts';
import { transact } from '../../../core/transact.ts';
import type { Depot } from '../../../depot/depot.ts';
import { writeDepot } from '../../repositories/index.ts';
import { loadReview } from '../../reviews/index.ts';
import { catchUp } from './catch-up.ts';
import { withFiles } from './late-typing.ts';
import {
  checkRoomFor,
  findFirstPlace,
  findTarget,
  keyFor,
  MAX_FILES,
  pathWithin,
  type Target,
} from './places.ts';
import { barredFrom, mayJoinUnasked } from './privacy.ts';
import {
  changeEdit,
  checkEditsAllowed,
  holdEdit,
  loadEdit,
  newEdit,
  storeEdit,
  withAuthors,
} from './store.ts';
import { readTextFile, type TextFile } from './text-file.ts';
import { appendUpdates, readDocument, rewrite } from './updates.ts';

function newFile(key: string, path: string, found: TextFile | null): EditedFile {
  return { key, path, original: found?.original ?? null, deleted: false, clash: null };
}

/** Only the command that adds a file inserts its initial text. A second insert would double it. */
function seed(key: string, found: TextFile | null): Uint8Array[] {
  return rewrite(new Y.Doc(), [[key, withLf(found?.text ?? '')]]);
}

/** An edit that nobody typed in is refreshed, so that the next person does not get stale text. */
async function rejoin(
  ctx: Context,
  depot: Depot,
  edit: EditRecord,
  target: Target,
): Promise<EditRecord> {
  if (edit.base === target.commit) return edit;
  const doc = await readDocument(ctx.app, edit.id);
  if ((await loadEdit(ctx, edit.id)).authors.length === 0) {
    await catchUp(ctx, depot, { edit, doc }, target);
  }
  return loadEdit(ctx, edit.id);
}

/** Opens or creates a file for editing, or returns the open edit that has it. */
export async function openEdit(ctx: Context, input: NewEdit): Promise<EditRecord> {
  checkEditsAllowed(ctx);
  const { review, create } = input;
  const { path, ...branch } = await findFirstPlace(ctx, input);
  const place = { ...branch, review: review ?? null };

  return writeDepot(ctx, place.depot, async (writer) => {
    const target = await findTarget(ctx, writer, place);
    // A review may have moved to another branch since its edit was opened.
    const { branch: _, ...ofReview } = place;
    const others = await ctx.db.edits.find(
      { ...(review ? ofReview : place), ending: null, 'files.path': path },
      { sort: { created: 1 } },
    );
    const open = others.find((other) => !other.resolution && mayJoinUnasked(ctx.actor, other));
    if (open?.authors.length) return open;
    const key = toDepotFile(place, path);
    if (create) await checkRoomFor(writer.depot, target.commit, [], newFile(key, path, null));
    const found = await readTextFile(ctx, writer.depot, target.commit, path);
    if (!found && !create) throw new NotFound(`There is no file ${key}.`);
    if (open && found) return rejoin(ctx, writer.depot, open, target);

    const version = target.review?.versions.length ?? null;
    const edit = newEdit({ ...place, version, base: target.commit }, [newFile(key, path, found)]);
    const updates = seed(key, found);
    return transact(ctx, async (tx) => {
      await appendUpdates(tx.db, edit.id, updates);
      return storeEdit(tx, withAuthors(edit, found ? [] : [signedIn(ctx.actor)]));
    });
  });
}

/** A choice replaces whatever is at its paths, so typing there would be lost. */
function checkNotInChoice({ resolution }: EditRecord, path: string): void {
  if (!liesAtOrUnder(path, new Set(resolution?.choices.flatMap(({ paths }) => paths)))) return;
  throw new Conflict(`Choose a side for ${path}, and edit it in the review once this is saved.`);
}

/** Brings in the file at a path or, if there is none, creates it. */
export function addFile(ctx: Context, id: string, given: string): Promise<EditRecord> {
  return holdEdit(ctx, id, async (edit, { depot }) => {
    const path = pathWithin(edit, given);
    if (edit.files.some((file) => file.path === path)) return edit;
    if (edit.files.length >= MAX_FILES)
      throw new TooLarge(`An edit holds ${MAX_FILES} files at most.`);

    checkNotInChoice(edit, path);
    const movedAway = edit.files.some(({ original }) => original?.path === path);
    const found = movedAway ? null : await readTextFile(ctx, depot, edit.base, path);
    const key = keyFor(edit, path);
    const file = newFile(key, path, found);
    const review = edit.review === null ? null : await loadReview(ctx, edit.review);
    const barred = barredFrom(ctx.actor, edit, file, review);
    if (barred.length > 0) {
      throw new Conflict(
        `${path} is in a private project that is closed to ${barred.join(', ')}. Edit it from its own page.`,
      );
    }
    if (edit.stop) file.target = (await depot.fileAt(edit.stop.sides.onto, path))?.id ?? null;
    if (!found) await checkRoomFor(depot, edit.base, edit.files, file);

    const updates = seed(key, found);
    return changeEdit(ctx, id, async (current, tx) => {
      await appendUpdates(tx.db, id, updates);
      const credited = withAuthors(current, found ? [] : [signedIn(ctx.actor)]);
      return { ...credited, files: [...current.files, file], keys: [...current.keys, key] };
    });
  });
}

/** Opens a file of a review in the edit that people are at work in, so that they make one version. */
export async function joinReviewEdit(
  caller: Context,
  review: number,
  given: string,
): Promise<{ edit: EditRecord; key: string }> {
  // Joining is idempotent by itself, and may take several transactions.
  const ctx = { ...caller, requestKey: null };
  const { depot, path } = await findFirstPlace(ctx, { path: given, review });
  const hasFile = ({ files }: EditRecord): boolean => files.some((file) => file.path === path);
  const open = await ctx.db.edits.find({ depot, review, ending: null }, { sort: { created: 1 } });
  const inUse = open.filter(
    (one) =>
      !one.resolution &&
      one.people.length + one.authors.length > 0 &&
      mayJoinUnasked(ctx.actor, { ...one, files: [...one.files, newFile(path, path, null)] }),
  );
  const [other] = inUse.some(hasFile) ? [] : inUse;
  const isThere = other && (await ctx.app.depots.open(depot).fileAt(other.base, path));
  const edit = await (isThere
    ? addFile(ctx, other.id, path)
    : openEdit(ctx, { path: given, review }));
  return { edit, key: edit.files.find((file) => file.path === path)?.key ?? '' };
}

function fileOf(edit: EditRecord, key: string): EditedFile {
  const file = edit.files.find((one) => one.key === key);
  if (!file) throw invalidField('key', `This edit has no file ${key}.`);
  return file;
}

export function changeFile(ctx: Context, id: string, patch: FilePatch): Promise<EditRecord> {
  return holdEdit(ctx, id, async (edit, { depot }) => {
    const before = fileOf(edit, patch.key);
    const path = patch.path === undefined ? before.path : pathWithin(edit, patch.path);
    const file = { ...before, path, deleted: patch.deleted ?? before.deleted };
    checkNotInChoice(edit, path);
    if (!file.deleted) await checkRoomFor(depot, edit.base, edit.files, file);
    const files = edit.files.map((one) => (one === before ? file : one));
    return changeEdit(ctx, id, (current) =>
      withAuthors(withFiles(current, files), [signedIn(ctx.actor)]),
    );
  });
}

export function removeFile(ctx: Context, id: string, key: string): Promise<EditRecord> {
  return holdEdit(ctx, id, (edit) => {
    const removed = fileOf(edit, key);
    const files = edit.files.filter((file) => file !== removed);
    if (edit.resolution && removed.clash) {
      throw new Conflict(
        `${removed.path} has a conflict, so it stays. Resolve that, or delete the file.`,
      );
    }
    if (files.length === 0 && !edit.resolution)
      throw new Conflict('That is the only file. Discard the edit instead.');
    return changeEdit(ctx, id, (current) => withFiles(current, files));
  });
}

export function discardEdit(ctx: Context, id: string): Promise<EditRecord> {
  const ending = { action: 'discard', user: signedIn(ctx.actor) } as const;
  return holdEdit(ctx, id, () => changeEdit(ctx, id, (current) => ({ ...current, ending })));
}
