import type * as Y from 'yjs';
import type { EditRecord } from '../../../../models/db/schemas/editing.ts';
import { mergeLate } from '../../../../models/rules/editing/late-merge.ts';
import type { Context } from '../../../core/context.ts';
import type { Depot } from '../../../depot/depot.ts';
import { withFiles, withLateMerge } from './late-typing.ts';
import { type Merged, mergeFiles, type Typed } from './merge.ts';
import type { Target } from './places.ts';
import { changeEdit } from './store.ts';
import { appendUpdates, readDocument, rewrite } from './updates.ts';

export function typedIn({ files }: EditRecord, doc: Y.Doc): Typed[] {
  return files.map((file) => ({ file, text: doc.getText(file.key).toString() }));
}

/** Rebases an edit onto its target. Windows receive the merge like a partner's typing. */
export async function catchUp(
  ctx: Context,
  depot: Depot,
  { edit, doc }: { edit: EditRecord; doc: Y.Doc },
  { branch, commit, review }: Target,
): Promise<Merged> {
  const merged = await mergeFiles({ ctx, depot, from: edit.base, to: commit }, typedIn(edit, doc));
  if (edit.base === commit && edit.branch === branch) return merged;

  const updates = rewrite(
    doc,
    merged.files.map(({ file, text }) => [file.key, text]),
  );
  // People may have typed while Git merged.
  const meanwhile = mergeLate(doc, await readDocument(ctx.app, edit.id), edit.keys);
  // This is an intermediate step, so its result must not be kept as the request's reply.
  const moved = await changeEdit({ ...ctx, requestKey: null }, edit.id, async (current, tx) => {
    await appendUpdates(tx.db, edit.id, [...updates, ...meanwhile.updates]);
    const files = merged.files.map(({ file }) => file);
    const version = review?.versions.length ?? null;
    return {
      ...withLateMerge(withFiles(current, files), meanwhile, []),
      branch,
      base: commit,
      version,
    };
  });
  const clashing = moved.files.filter(({ key }) => meanwhile.conflicts.includes(key));
  return {
    files: typedIn(moved, doc),
    conflicts: [...new Set([...merged.conflicts, ...clashing.map(({ path }) => path)])],
  };
}
