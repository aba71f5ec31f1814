// Recovers typing that arrived after its edit was saved or discarded.
import * as Y from 'yjs';
import type { EditedFile } from '../../../../models/contracts/editing/edits.ts';
import type { EditRecord, FileAtBase } from '../../../../models/db/schemas/editing.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict, Refusal } from '../../../core/errors.ts';
import { transact } from '../../../core/transact.ts';
import type { Depot } from '../../../depot/depot.ts';
import { loadChange, writeDepot } from '../../repositories/index.ts';
import { withLateTyping } from './late-typing.ts';
import { changeEdit, loadEdit, loadWritableEdit, newEdit, storeEdit } from './store.ts';
import { readTextFile } from './text-file.ts';
import { appendUpdates, readDocument, rewrite } from './updates.ts';

interface Source extends FileAtBase {
  review: number | null;
}

export async function restoreEdit(ctx: Context, id: string): Promise<EditRecord> {
  const { depot } = await loadWritableEdit(ctx, id);
  return writeDepot(ctx, depot, () =>
    changeEdit(ctx, id, (edit) => {
      const { ending } = edit;
      if (ending && ending.action !== 'discard') {
        throw new Conflict(`${ending.user} has saved this edit, as change ${ending.change}.`);
      }
      return withLateTyping({ ...edit, ending: null }, [], []);
    }),
  );
}

/** The base of a file's text: the commit that saved it, or else the base that it last had. */
async function sourceOf(
  ctx: Context,
  depot: Depot,
  edit: EditRecord,
  file: EditedFile,
): Promise<Source> {
  const { ending, review, base, version } = edit;
  const takenOut = edit.takenOut.find((one) => one.file.key === file.key);
  const unsaved = { file, review, base, version, ...takenOut };
  if (takenOut || !ending || ending.action === 'discard') return unsaved;
  // A shelf without a review cannot be updated, so its text becomes a new change to the branch.
  if (ending.action === 'shelve' && !ending.review) return unsaved;

  try {
    const { commit } = await loadChange(ctx, ending.change);
    const { original = null } = (await readTextFile(ctx, depot, commit, file.path)) ?? {};
    const { review = null, version = null } = ending;
    return { file: { ...file, original }, base: commit, review, version };
  } catch (error) {
    // The save made a review that is hidden from the actor, or put the file in Git LFS.
    if (error instanceof Refusal) return unsaved;
    throw error;
  }
}

/** An edit has one base and each path once, so other late texts wait for the next call. */
function together([first, ...others]: readonly Source[]): Source[] {
  if (!first) return [];
  const fitting = others.filter(
    ({ base, file }) => base === first.base && file.path !== first.file.path,
  );
  return [first, ...together(fitting)];
}

/** Makes a new edit of the files that have late typing. */
export async function openLateTyping(ctx: Context, id: string): Promise<EditRecord> {
  const asked = await loadWritableEdit(ctx, id);
  return writeDepot(ctx, asked.depot, async ({ depot }) => {
    const old = await loadEdit(ctx, id);
    const late: Source[] = [];
    for (const file of [...old.files, ...old.takenOut.map((one) => one.file)]) {
      if (!old.late.some(({ key }) => key === file.key)) continue;
      late.push(await sourceOf(ctx, depot, old, { ...file, deleted: false }));
    }
    const sources = together(late);
    const [first] = sources;
    if (!first)
      throw new Conflict('This edit has no late typing. Someone may have opened it already.');

    const { base, review, version } = first;
    // The new edit is an ordinary one, even if the old one resolved a conflict.
    const files = sources.map(({ file: { target, ...file } }) => file);
    const isOpened = ({ key }: { key: string }): boolean => files.some((file) => file.key === key);
    const typists = old.late.filter(isOpened).flatMap(({ users }) => users);
    // Unless it was saved, the text holds the others' typing too.
    const isSaved = base !== old.base && !old.takenOut.some(({ file }) => isOpened(file));
    const authors = isSaved && typists.length > 0 ? [...new Set(typists)] : old.authors;
    const place = { depot: old.depot, branch: old.branch, review, version, base };
    const edit = { ...newEdit(place, files), authors };

    const doc = await readDocument(ctx.app, id);
    const texts = files.map(({ key }): [string, string] => [key, doc.getText(key).toString()]);
    const updates = rewrite(new Y.Doc(), texts);
    return transact(ctx, async (tx) => {
      const current = await loadEdit(tx, id);
      await storeEdit(tx, { ...current, late: current.late.filter((one) => !isOpened(one)) });
      await appendUpdates(tx.db, edit.id, updates);
      return storeEdit(tx, edit);
    });
  });
}

export async function dismissLateTyping(ctx: Context, id: string): Promise<EditRecord> {
  await loadWritableEdit(ctx, id);
  return changeEdit(ctx, id, (edit) => ({ ...edit, late: [] }));
}
