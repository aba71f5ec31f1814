// Typing that reaches the server after the document has moved on, or after the edit has ended.
import * as Y from 'yjs';
import type { EditedFile } from '../../../../models/contracts/editing/edits.ts';
import type { EditRecord } from '../../../../models/db/schemas/editing.ts';
import { documentOf, MAX_UPDATE_BYTES } from '../../../../models/rules/editing/documents.ts';
import { type LateMerge, mergeLate } from '../../../../models/rules/editing/late-merge.ts';
import { outgrows } from '../../../../models/rules/editing/size-limit.ts';
import type { Context } from '../../../core/context.ts';
import { BadRequest, TooLarge } from '../../../core/errors.ts';
import { withDepotLease } from '../../repositories/index.ts';
import { changeEdit, loadEdit, withAuthors } from './store.ts';
import { appendUpdates, readDocument } from './updates.ts';

/** Whether a save of the edit would include this text. */
export function isLive({ ending, files }: EditRecord, key: string): boolean {
  return !ending && files.some((file) => file.key === key && !file.deleted);
}

/** Records typing in texts that no save would include. */
export function withLateTyping(
  edit: EditRecord,
  keys: readonly string[],
  users: readonly string[],
): EditRecord {
  const late = [...edit.files, ...edit.takenOut.map(({ file }) => file)].flatMap(
    ({ key, path }) => {
      const known = edit.late.find((one) => one.key === key);
      if (isLive(edit, key)) return [];
      if (!keys.includes(key)) return known ?? [];
      return { key, path, users: [...new Set([...(known?.users ?? []), ...users])] };
    },
  );
  return { ...edit, late };
}

/** Sets an edit's files. Those that go are remembered, for typing that is still on its way. */
export function withFiles(edit: EditRecord, files: EditedFile[]): EditRecord {
  const { base, version } = edit;
  const gone = edit.files.filter(({ key }) => !files.some((file) => file.key === key));
  const takenOut = [...edit.takenOut, ...gone.map((file) => ({ file, base, version }))];
  return withLateTyping({ ...edit, files, takenOut }, [], []);
}

export function withLateMerge(
  edit: EditRecord,
  { changed, conflicts }: LateMerge,
  users: readonly string[],
): EditRecord {
  const marked = (file: EditedFile): EditedFile =>
    conflicts.includes(file.key) ? { ...file, clash: file.clash ?? 'lines' } : file;
  const files = edit.files.map(marked);
  const takenOut = edit.takenOut.map((one) => ({ ...one, file: marked(one.file) }));
  const credited = withAuthors(edit, changed.length > 0 ? users : []);
  return withLateTyping({ ...credited, files, takenOut }, changed, users);
}

function readCopy(copy: Uint8Array): Y.Doc {
  try {
    return documentOf([copy]);
  } catch {
    throw new BadRequest('That is not a Yjs document.');
  }
}

/** Merges a user's copy of the document into the stored one, and returns the result. */
export async function mergeCopy(
  ctx: Context,
  id: string,
  copy: Uint8Array,
  user: string,
): Promise<Uint8Array> {
  const late = readCopy(copy);
  // Merges and saves take the depot's lease too, so this never sees half of one.
  return withDepotLease(ctx, (await loadEdit(ctx, id)).depot, async () => {
    const doc = await readDocument(ctx.app, id);
    const { keys } = await loadEdit(ctx, id);
    const limit = ctx.app.settings.limits.editor_bytes;
    if (keys.some((key) => outgrows(doc.getText(key).length, late.getText(key).length, limit))) {
      throw new TooLarge("That typing takes a file past the editor's limit.");
    }
    const merge = mergeLate(doc, late, keys);
    if (merge.updates.length > 0) {
      // One update, so that no window shows the typing without its conflict markers.
      const update = Y.mergeUpdates(merge.updates);
      if (update.length > MAX_UPDATE_BYTES) throw new TooLarge('That is too much typing at once.');
      await changeEdit(ctx, id, async (edit, tx) => {
        await appendUpdates(tx.db, id, [update]);
        return withLateMerge(edit, merge, [user]);
      });
    }
    return Y.encodeStateAsUpdate(doc);
  });
}
