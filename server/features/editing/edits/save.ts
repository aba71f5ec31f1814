import type { Comment } from '../../../../models/contracts/comments/comments.ts';
import type { EditSaveInput, Saved } from '../../../../models/contracts/editing/edits.ts';
import type { Outcome, Outcomes } from '../../../../models/db/records.ts';
import type { EditRecord } from '../../../../models/db/schemas/editing.ts';
import { hasMarkers } from '../../../../models/rules/editing/conflict-markers.ts';
import { snapshotOf } from '../../../../models/rules/editing/documents.ts';
import { signedIn } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict, invalidField } from '../../../core/errors.ts';
import type { Depot } from '../../../depot/depot.ts';
import type { FinalStep } from '../../../depot/outcomes.ts';
import { loadReview } from '../../reviews/index.ts';
import { awaitTyping } from './await-typing.ts';
import { catchUp, typedIn } from './catch-up.ts';
import { commitWork } from './commit.ts';
import { withLateTyping } from './late-typing.ts';
import type { Typed } from './merge.ts';
import { findTarget } from './places.ts';
import { messageOf, type Published, publish, withChangeNumber } from './publish.ts';
import { changeEdit, holdEdit, loadEdit, storeEdit } from './store.ts';
import { suggestionsIn } from './suggestions.ts';
import { checkResolvable } from './threads.ts';
import { readDocument } from './updates.ts';

/** If the edit's review has been committed, the edit is saved to the branch as a new change. */
async function reviewToUpdate(
  ctx: Context,
  { review }: EditRecord,
  { description }: EditSaveInput,
): Promise<number | null> {
  if (review === null || (await loadReview(ctx, review)).pending) return review;
  if (description?.trim()) return null;
  throw new Conflict(
    `Review ${review} is already committed. Give a description, to save this as a change of its own.`,
  );
}

/** The edit follows its review to another branch, and can be moved if it has no review. */
async function branchToSaveTo(
  ctx: Context,
  depot: Depot,
  edit: Pick<EditRecord, 'branch' | 'review'>,
  asked: string | undefined,
): Promise<string> {
  if (edit.review !== null) {
    const { branch } = await loadReview(ctx, edit.review);
    if ((asked ?? branch) === branch) return branch;
    throw invalidField('branch', `Must be ${branch}, which review ${edit.review} is for.`);
  }
  const branches = await depot.branches();
  if (branches.has(asked ?? edit.branch)) return asked ?? edit.branch;
  if (asked !== undefined) throw invalidField('branch', `There is no branch ${asked}.`);
  throw new Conflict(`The branch ${edit.branch} is gone. Choose another branch to save to.`);
}

export function stillMarked(path: string): Conflict {
  return new Conflict(`${path} still has conflict markers. Resolve them, then save again.`);
}

/** Refuses unresolved conflicts before a merge, which would nest new markers in the old ones. */
export function checkResolved(files: readonly Typed[]): void {
  for (const { file, text } of files) {
    if (file.deleted || !file.clash || !hasMarkers(text)) continue;
    throw stillMarked(file.path);
  }
}

/** Typing that was stored while the save ran is not in it. */
export async function noteUnsaved(
  ctx: Context,
  id: string,
  saved: readonly Typed[],
): Promise<void> {
  const doc = await readDocument(ctx.app, id);
  const unsaved = saved.filter(({ file, text }) => doc.getText(file.key).toString() !== text);
  const keys = unsaved.map(({ file }) => file.key);
  if (keys.length === 0) return;
  await changeEdit({ ...ctx, requestKey: null }, id, (edit) => withLateTyping(edit, keys, []));
}

function marksFor(taken: readonly Comment[], { saved: { version } }: Published): Outcome[] {
  const comments = taken.map(({ id, edits }) => ({ id, edits }));
  if (!version || comments.length === 0) return [];
  return [{ kind: 'suggestionsApplied', data: { comments, version } }];
}

export async function saveEdit(
  ctx: Context,
  asked: EditRecord,
  input: EditSaveInput,
): Promise<Saved> {
  const { id } = asked;
  const review = await reviewToUpdate(ctx, asked, input);
  const message = messageOf(ctx, input, review);
  const { resolves: threads = [] } = input;
  await checkResolvable(ctx, { ...asked, review }, threads);
  await awaitTyping(ctx, asked, input.snapshot);

  const published = await holdEdit(ctx, id, async (edit, writer) => {
    const branch = await branchToSaveTo(ctx, writer.depot, { ...edit, review }, input.branch);
    const target = await findTarget(ctx, writer, { branch, review });
    const doc = await readDocument(ctx.app, id);
    checkResolved(typedIn(edit, doc));
    const { files, conflicts } = await catchUp(ctx, writer.depot, { edit, doc }, target);
    if (conflicts.length > 0) {
      throw new Conflict(
        `Someone changed ${conflicts.join(', ')} meanwhile, in conflict with this edit. Resolve that in the editor, then save again.`,
      );
    }
    // Read after the document, so that it names everyone whose typing is in it.
    const { authors: typists } = await loadEdit(ctx, id);
    const taken = await suggestionsIn(ctx, edit, files);
    const authors = [...new Set([...typists, ...taken.map(({ user }) => user)])];
    const commit = await commitWork(ctx, writer, { target, files, message, authors });
    const ended = { edit: id, action: input.action, snapshot: snapshotOf(doc) };
    const proposal = { target, commit, message, input, writers: authors };
    const result = await publish(ctx, writer, proposal, (made) => [
      { kind: 'editSaved', data: { ...ended, ...made } },
      ...marksFor(review === null ? [] : taken, made),
      { kind: 'threadsResolved', data: { threads } },
    ]);
    await noteUnsaved(ctx, id, files);
    return result;
  });
  return withChangeNumber(ctx, asked.depot, published);
}

export function recordEditSaved(
  _ctx: Context,
  outcome: Outcomes['editSaved'],
  depot: string,
): FinalStep {
  return async (tx) => {
    const { action, snapshot } = outcome;
    const saved = await withChangeNumber(tx, depot, outcome);
    const commit = (await tx.db.changes.findOne({ id: saved.change }))?.commit;
    const ending = { ...saved, commit, action, snapshot, user: signedIn(tx.actor) };
    await storeEdit(tx, { ...(await loadEdit(tx, outcome.edit)), ending });
  };
}
