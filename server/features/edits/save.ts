import { setTimeout as sleep } from 'node:timers/promises';
import type * as Y from 'yjs';
import type { EditSaveInput, Saved } from '../../../models/contracts/files/edits.ts';
import type { EditRecord, Outcomes } from '../../../models/db/records.ts';
import { includesAll, snapshotOf } from '../../../models/rules/editing/documents.ts';
import { authorize, signedIn } from '../../access/policy.ts';
import type { Context } from '../../core/context.ts';
import { Conflict, invalidField } from '../../core/errors.ts';
import type { Closing } from '../depots/index.ts';
import { loadReview } from '../reviews/index.ts';
import { catchUp } from './catch-up.ts';
import { commitWork } from './commit.ts';
import { findTarget } from './places.ts';
import { messageOf, publish, withChangeNumber } from './publish.ts';
import { holdEdit, loadEdit, storeEdit } from './store.ts';
import { readDocument } from './updates.ts';

const PATIENCE_MS = 5000;
const RETRY_MS = 100;

function hasAllOf(doc: Y.Doc, snapshot: string): boolean {
  try {
    return includesAll(snapshotOf(doc), snapshot);
  } catch {
    throw invalidField('snapshot', 'Must be a Yjs snapshot.');
  }
}

/** The saver's last keys may still be on their way, perhaps through another process. */
async function awaitTyping(ctx: Context, id: string, snapshot: string): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  while (!hasAllOf(await readDocument(ctx.app, id), snapshot)) {
    if (Date.now() > deadline) {
      throw new Conflict('Your latest typing has not reached the server yet. Save again shortly.');
    }
    await sleep(RETRY_MS);
  }
}

/** An edit that outlives its review's commit goes on from the branch, as a change of its own. */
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

export async function saveEdit(ctx: Context, id: string, input: EditSaveInput): Promise<Saved> {
  const asked = await loadEdit(ctx, id);
  authorize(ctx.actor, 'depot.write', asked);
  const review = await reviewToUpdate(ctx, asked, input);
  const message = messageOf(ctx, input, review);
  if (input.snapshot && !asked.ending) await awaitTyping(ctx, id, input.snapshot);

  const published = await holdEdit(ctx, id, async (edit, writer) => {
    const target = await findTarget(ctx, writer, { ...edit, review });
    const doc = await readDocument(ctx.app, id);
    const { files, conflicts } = await catchUp(ctx, writer.depot, { edit, doc }, target);
    if (conflicts.length > 0) {
      throw new Conflict(
        `Someone changed ${conflicts.join(', ')} meanwhile, in conflict with this edit. Resolve that in the editor, then save again.`,
      );
    }
    // Read after the document, so that it names everyone who typed in that.
    const { authors } = await loadEdit(ctx, id);
    const work = { target, files, message, authors };
    const commit = await commitWork(ctx, writer.depot, work);
    const ended = { edit: id, action: input.action, snapshot: snapshotOf(doc) };
    return publish(ctx, writer, { target, commit, message, input }, (made) => [
      { kind: 'editSaved', data: { ...ended, ...made } },
    ]);
  });
  return withChangeNumber(ctx, asked.depot, published);
}

export function recordEditSaved(
  _ctx: Context,
  outcome: Outcomes['editSaved'],
  depot: string,
): Closing {
  return async (tx) => {
    const { action, snapshot } = outcome;
    const saved = await withChangeNumber(tx, depot, outcome);
    const ending = { ...saved, action, snapshot, user: signedIn(tx.actor) };
    await storeEdit(tx, { ...(await loadEdit(tx, outcome.edit)), ending });
  };
}
