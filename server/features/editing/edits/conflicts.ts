// Lays a stopped merge out as an edit: its texts with markers, and its choices.
import * as Y from 'yjs';
import type { EditedFile } from '../../../../models/contracts/editing/edits.ts';
import type { Choice, Stop } from '../../../../models/contracts/editing/resolutions.ts';
import type { EditRecord } from '../../../../models/db/schemas/editing.ts';
import { withLf } from '../../../../models/rules/editing/edited-text.ts';
import { namingFiles } from '../../../../models/rules/reviews/merge-conflicts.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict, Refusal } from '../../../core/errors.ts';
import type { Depot, Tree } from '../../../depot/depot.ts';
import { withFiles } from './late-typing.ts';
import { keyFor, MAX_FILES } from './places.ts';
import { readTextFile, type TextFile } from './text-file.ts';
import { rewrite } from './updates.ts';

const WAGGLE = { name: 'Waggle', email: 'waggle@localhost' };

export interface Conflicts {
  stop: Stop;
  /** A commit of the merge, markers and all. */
  base: string;
  texts: (TextFile & { target: string | null })[];
  choices: Choice[];
}

/** A commit that only holds files, and keeps what they were merged from. It never lands. */
export function scratchCommit(depot: Depot, tree: Tree, parents: string[]): Promise<string> {
  const message = 'Unresolved merge';
  return depot.writeCommit({ tree, parents, author: WAGGLE, committer: WAGGLE, message });
}

function inClone({ act }: Stop, why: string): Conflict {
  const command = act === 'update' ? 'rebase' : act;
  return new Conflict(`${why} Run git ${command} in your clone, and resolve it there.`);
}

export async function readConflicts(ctx: Context, depot: Depot, stop: Stop): Promise<Conflicts> {
  const { sides, byHistory } = stop;
  const limits = { maxBytes: ctx.app.settings.limits.editor_bytes, maxFiles: MAX_FILES };
  const merge = await depot.stoppedMerge(sides, { byHistory, ...limits });
  if (!merge)
    throw inClone(stop, `More than ${MAX_FILES} files conflict, which is too many for an edit.`);
  if (merge.unclear.length > 0) {
    throw inClone(stop, `The editor cannot show the conflict in ${namingFiles(merge.unclear)}.`);
  }

  const base = await scratchCommit(depot, merge.tree, [...new Set(Object.values(sides))]);
  const found: Conflicts = { stop, base, texts: [], choices: [] };
  for (const { isMarked, ...conflict } of merge.conflicts) {
    // A text that the editor cannot hold is taken whole, like a binary file.
    const text =
      isMarked &&
      (await readTextFile(ctx, depot, base, conflict.paths[0] ?? '').catch((error: unknown) => {
        if (!(error instanceof Refusal)) throw error;
      }));
    if (text) found.texts.push({ ...text, target: conflict.ours[0]?.id ?? null });
    else found.choices.push({ ...conflict, chosen: null });
  }
  return found;
}

/** The edit with these conflicts in place of its files, and the updates that give it their texts. */
export function withConflicts(
  edit: EditRecord,
  { stop, base, texts, choices }: Conflicts,
): { edit: EditRecord; updates: Uint8Array[] } {
  const keys = [...edit.keys];
  const seeds: [string, string][] = [];
  const files = texts.map(({ original, text, target }): EditedFile => {
    const key = keyFor({ ...edit, keys }, original.path);
    keys.push(key);
    seeds.push([key, withLf(text)]);
    return { key, path: original.path, original, deleted: false, clash: 'lines', target };
  });
  const { act, change, commit, step } = stop;
  const resolution = { act, change, commit, step, choices };
  return {
    edit: { ...withFiles(edit, files), keys, base, stop, resolution },
    updates: rewrite(new Y.Doc(), seeds),
  };
}
