import type * as Y from 'yjs';
import type { EditRecord } from '../../../models/db/records.ts';
import type { Context } from '../../core/context.ts';
import type { Depot } from '../../depot/depot.ts';
import { type Merged, mergeFiles } from './merge.ts';
import type { Target } from './places.ts';
import { changeEdit } from './store.ts';
import { appendUpdates, rewrite } from './updates.ts';

/** Moves an edit onto its target. The merge reaches every window like a partner's typing. */
export async function catchUp(
  ctx: Context,
  depot: Depot,
  { edit, doc }: { edit: EditRecord; doc: Y.Doc },
  { commit, review }: Target,
): Promise<Merged> {
  const typed = edit.files.map((file) => ({ file, text: doc.getText(file.key).toString() }));
  const merged = await mergeFiles({ ctx, depot, from: edit.base, to: commit }, typed);
  if (edit.base === commit) return merged;

  const updates = rewrite(
    doc,
    merged.files.map(({ file, text }) => [file.key, text]),
  );
  // It is a step on the way, and not what a retry of the request should be answered with.
  await changeEdit({ ...ctx, requestKey: null }, edit.id, async (current, tx) => {
    await appendUpdates(tx.db, edit.id, updates);
    const files = merged.files.map(({ file }) => file);
    return { ...current, base: commit, version: review?.versions.length ?? null, files };
  });
  return merged;
}
