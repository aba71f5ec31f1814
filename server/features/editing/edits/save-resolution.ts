import type { EditSaveInput, Saved } from '../../../../models/contracts/editing/edits.ts';
import type { Choice } from '../../../../models/contracts/editing/resolutions.ts';
import type { EditRecord } from '../../../../models/db/schemas/editing.ts';
import { hasStrayMarkers } from '../../../../models/rules/editing/conflict-markers.ts';
import { snapshotOf } from '../../../../models/rules/editing/documents.ts';
import { withLf } from '../../../../models/rules/editing/edited-text.ts';
import { namingFiles } from '../../../../models/rules/reviews/merge-conflicts.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict, invalidField } from '../../../core/errors.ts';
import { checkTextSize } from '../../../core/parse.ts';
import type { Depot, Tree } from '../../../depot/depot.ts';
import { addComment } from '../../comments/index.ts';
import { identityOf, listUsers } from '../../people/index.ts';
import type { OpenDepot } from '../../repositories/index.ts';
import { continueUpdate, finishCopy, loadReview, rebaseAbove } from '../../reviews/index.ts';
import { awaitTyping } from './await-typing.ts';
import { typedIn } from './catch-up.ts';
import { treeOf } from './commit.ts';
import { type Conflicts, readConflicts, scratchCommit, withConflicts } from './conflicts.ts';
import type { Typed } from './merge.ts';
import { withChangeNumber } from './publish.ts';
import { checkResolved, noteUnsaved, stillMarked } from './save.ts';
import { changeEdit, holdEdit, loadEdit } from './store.ts';
import { readTextFile } from './text-file.ts';
import { appendUpdates, readDocument } from './updates.ts';

/** Only the merged text tells a marker that was left behind from a line that looks like one. */
async function checkNoStrayMarkers(
  ctx: Context,
  depot: Depot,
  base: string,
  files: readonly Typed[],
): Promise<void> {
  for (const { file, text } of files) {
    const { original, clash, deleted, path } = file;
    if (!original || !clash || deleted) continue;
    const merged = await readTextFile(ctx, depot, base, original.path, original);
    if (hasStrayMarkers(text, withLf(merged?.text ?? ''))) throw stillMarked(path);
  }
}

async function withChoices(
  depot: Depot,
  base: string,
  choices: readonly Choice[],
): Promise<string> {
  if (choices.length === 0) return base;
  const open = choices.flatMap(({ paths, chosen }) => (chosen ? [] : (paths[0] ?? [])));
  if (open.length > 0)
    throw new Conflict(`Choose a side for ${namingFiles(open)}, then save again.`);
  const removed = choices.flatMap(({ paths }) => paths);
  const files = choices.flatMap((choice) => (choice.chosen ? choice[choice.chosen] : []));
  return scratchCommit(depot, await depot.placeFiles(await depot.treeOf(base), removed, files), [
    base,
  ]);
}

async function resolvedTree(
  ctx: Context,
  open: OpenDepot,
  edit: EditRecord,
  files: readonly Typed[],
): Promise<Tree> {
  checkResolved(files);
  await checkNoStrayMarkers(ctx, open.depot, edit.base, files);
  const parent = await withChoices(open.depot, edit.base, edit.resolution?.choices ?? []);
  return treeOf(ctx, open, parent, files);
}

function nextConflict({ stop: { step }, texts, choices }: Conflicts): Conflict {
  const paths = [
    ...texts.map(({ original }) => original.path),
    ...choices.flatMap((one) => one.paths),
  ];
  const cause = step ? `The commit "${step.title}"` : 'A version that came meanwhile';
  return new Conflict(
    `${cause} conflicts too, in ${namingFiles(paths)}. Resolve that, then save again.`,
  );
}

/** Makes the version or the review, unless the merge stops again. The edit then gets that conflict. */
export async function saveResolution(
  ctx: Context,
  asked: EditRecord,
  input: EditSaveInput,
): Promise<Saved> {
  const { id } = asked;
  const { action, comment } = input;
  if (action !== 'shelve')
    throw invalidField('action', 'Shelve this resolution, and commit its review.');
  checkTextSize('comment', comment, ctx.app.settings.limits.text_bytes);
  await awaitTyping(ctx, asked, input.snapshot);

  const published = await holdEdit(ctx, id, async (edit, writer) => {
    const { stop } = edit;
    if (!stop) throw new Error(`The edit ${id} resolves no conflict.`);
    const doc = await readDocument(ctx.app, id);
    const files = typedIn(edit, doc);
    const tree = await resolvedTree(ctx, writer, edit, files);
    // Read after the document, so that it names everyone whose typing is in it.
    const { authors } = await loadEdit(ctx, id);
    const resolved = { tree, people: (await listUsers(ctx, { ids: authors })).map(identityOf) };
    const review = edit.review === null ? null : await loadReview(ctx, edit.review);
    const next = review
      ? await continueUpdate(ctx, writer, review, stop, resolved, authors)
      : await finishCopy(ctx, writer, stop, resolved);

    if ('sides' in next) {
      const conflicts = await readConflicts(ctx, writer.depot, next);
      await changeEdit({ ...ctx, requestKey: null }, id, async (current, tx) => {
        const moved = withConflicts(current, conflicts);
        await appendUpdates(tx.db, id, moved.updates);
        return { ...moved.edit, version: review?.versions.length ?? null };
      });
      await noteUnsaved(ctx, id, files);
      throw nextConflict(conflicts);
    }
    const { writes, ...made } = next;
    const data = { edit: id, action, snapshot: snapshotOf(doc), ...made };
    await writer.apply([...writes, { moves: [], outcomes: [{ kind: 'editSaved', data }] }], made);
    await noteUnsaved(ctx, id, files);
    if (review && comment?.trim()) {
      await addComment({ ...ctx, requestKey: null }, `reviews/${review.id}`, {
        body: comment,
        isNote: true,
      });
    }
    return made;
  });
  if (asked.review !== null) await rebaseAbove(ctx, asked.review);
  return withChangeNumber(ctx, asked.depot, published);
}
