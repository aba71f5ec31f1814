// Reading and changing an edit's texts through the API, as agents do.
import type * as Y from 'yjs';
import type { EditedFile, Replacement } from '../../../../models/contracts/editing/edits.ts';
import type { EditRecord } from '../../../../models/db/schemas/editing.ts';
import { updatesDuring } from '../../../../models/rules/editing/documents.ts';
import {
  caretAt,
  removedBy,
  undoing,
  wholeChanges,
} from '../../../../models/rules/editing/replacements.ts';
import { rewriteText } from '../../../../models/rules/editing/rewrites.ts';
import { savedSize } from '../../../../models/rules/editing/size-limit.ts';
import { showVisitor, visitOf } from '../../../../realtime/documents/visits.ts';
import { signedIn } from '../../../access/policy.ts';
import { inMilliseconds } from '../../../core/clock.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict, invalidField, NotFound } from '../../../core/errors.ts';
import { awaitTyping } from './await-typing.ts';
import { updateSeats } from './cleanup.ts';
import { addFile } from './commands.ts';
import { withFiles } from './late-typing.ts';
import { pathWithin } from './places.ts';
import { changeEdit, holdEdit, loadWritableEdit, withAuthors } from './store.ts';
import { checkCharacters, checkSize } from './text-file.ts';
import { appendUpdates, readDocument } from './updates.ts';

/** How long a program counts as present after its last call. */
const VISIT_MS = 120_000;

function fileAt(edit: EditRecord, given: string): EditedFile {
  const path = pathWithin(edit, given);
  const file = edit.files.find((one) => one.path === path && !one.deleted);
  if (!file) throw new NotFound(`This edit has no file ${path}.`);
  return file;
}

/** Lists the actor among the edit's people, and shows its cursor. */
export async function visitEdit(
  ctx: Context,
  id: string,
  key: string,
  selection?: object,
): Promise<void> {
  const user = signedIn(ctx.actor);
  const until = inMilliseconds(VISIT_MS);
  await showVisitor(
    ctx.app.database.native,
    { document: id, user, expires: until },
    { key, selection },
  );
  await updateSeats({ ...ctx, requestKey: null }, id, {
    process: visitOf(user),
    users: [user],
    until,
  });
}

export async function readText(ctx: Context, id: string, path: string): Promise<string> {
  const edit = await loadWritableEdit(ctx, id);
  return (await readDocument(ctx.app, id)).getText(fileAt(edit, path).key).toString();
}

function offsetOf(old: string, text: string, path: string): number {
  if (old === '' && text !== '')
    throw invalidField('old', `Must not be empty, since ${path} has text.`);
  const start = text.indexOf(old);
  if (start === -1) {
    throw new Conflict(
      `That passage is not in ${path}. Someone may have typed there: read the file again.`,
    );
  }
  if (old !== '' && text.includes(old, start + 1)) {
    throw new Conflict(
      `That passage is in ${path} more than once. Include more of the text around it.`,
    );
  }
  return start;
}

/** A passage to replace cannot be in a new file, so a mistyped path must not create one. */
async function bringIn(
  ctx: Context,
  edit: EditRecord,
  { path: given, old }: Replacement,
): Promise<void> {
  const path = pathWithin(edit, given);
  if (edit.files.some((file) => file.path === path)) return;
  if (old !== '' && !(await ctx.app.depots.open(edit.depot).fileAt(edit.base, path))) {
    throw new NotFound(`There is no file ${path}.`);
  }
  await addFile({ ...ctx, requestKey: null }, edit.id, path);
}

/** Also returns the line on which the new text starts. */
export async function replaceText(
  ctx: Context,
  id: string,
  input: Replacement,
): Promise<{ edit: EditRecord; line: number }> {
  const user = signedIn(ctx.actor);
  const asked = await loadWritableEdit(ctx, id);
  await bringIn(ctx, asked, input);
  await awaitTyping(ctx, asked);

  let line = 1;
  const edit = await holdEdit(ctx, id, async (held) => {
    const { key, path, original } = fileAt(held, input.path);
    const doc = await readDocument(ctx.app, id);
    const shared = doc.getText(key);
    const text = shared.toString();
    const start = offsetOf(input.old, text, path);
    const wanted = text.slice(0, start) + input.new + text.slice(start + input.old.length);
    checkCharacters(path, original?.encoding ?? 'UTF-8', wanted);
    checkSize(ctx, path, savedSize(wanted, original));
    line = text.slice(0, start).split('\n').length;

    const changes = wholeChanges(text, wanted);
    if (changes.length === 0) return held;
    const removed = removedBy(shared, changes);
    const updates = updatesDuring(doc, () => rewriteText(shared, changes));
    const changed = await changeEdit(ctx, id, async (current, tx) => {
      await appendUpdates(tx.db, id, updates);
      await tx.db.replacements.insert({ edit: id, user, key, client: doc.clientID, removed });
      const undoable = [...new Set([...(current.undoable ?? []), user])];
      return withAuthors({ ...current, undoable }, [user]);
    });
    await visitEdit(ctx, id, key, caretAt(shared, start + input.new.trimEnd().length));
    return changed;
  });
  return { edit, line };
}

/** Leaves out the new files that an undo has emptied, unless the edit would then have none. */
function withoutEmptied(edit: EditRecord, doc: Y.Doc, keys: ReadonlySet<string>): EditRecord {
  const files = edit.files.filter(
    ({ key, original }) => original || !keys.has(key) || doc.getText(key).length > 0,
  );
  return files.length > 0 ? withFiles(edit, files) : edit;
}

export function undoReplacements(ctx: Context, id: string, user: string): Promise<EditRecord> {
  return holdEdit(ctx, id, async () => {
    const replacements = await ctx.db.replacements.find({ edit: id, user });
    if (replacements.length === 0) throw new Conflict(`There are no changes by ${user} to undo.`);
    const doc = await readDocument(ctx.app, id);
    const keys = new Set(replacements.map(({ key }) => key));
    const updates = updatesDuring(doc, () => {
      for (const text of [...keys].map((key) => doc.getText(key))) {
        rewriteText(text, undoing(text, replacements));
      }
    });
    return changeEdit(ctx, id, async (current, tx) => {
      await appendUpdates(tx.db, id, updates);
      await tx.db.replacements.delete({ edit: id, user });
      const undoable = current.undoable?.filter((other) => other !== user);
      return { ...withoutEmptied(current, doc, keys), undoable };
    });
  });
}
