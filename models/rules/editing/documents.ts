import { fromBase64, toBase64 } from 'lib0/buffer';
import * as Y from 'yjs';
import { splitLines } from '../diffs/diff-lines.ts';
import { truncate } from '../reviews/descriptions.ts';
import { editsBetween } from './edited-text.ts';

/** Each insertion is stored by itself, and must fit a MongoDB document. */
const MAX_INSERTION = 1_000_000;

/** Says what a document holds. A state vector alone would miss the deletions. */
export function snapshotOf(doc: Y.Doc): string {
  return toBase64(Y.encodeSnapshot(Y.snapshot(doc)));
}

/** Whether one snapshot has every insertion and deletion of another. */
export function includesAll(whole: string, part: string): boolean {
  const large = Y.decodeSnapshot(fromBase64(whole));
  const small = Y.decodeSnapshot(fromBase64(part));
  const hasInsertions = [...small.sv].every(([id, clock]) => (large.sv.get(id) ?? 0) >= clock);
  const hasDeletions = [...small.ds.clients].every(([id, ranges]) => {
    const known = large.ds.clients.get(id) ?? [];
    let at = 0;
    return ranges.every(({ clock, len }) => {
      for (let range = known[at]; range && range.clock <= clock; range = known[++at]) {
        if (range.clock + range.len >= clock + len) return true;
      }
      return false;
    });
  });
  return hasInsertions && hasDeletions;
}

/** Touches only the lines that differ, so that cursors and typing elsewhere are undisturbed. */
export function rewriteText(text: Y.Text, wanted: string): void {
  const before = splitLines(text.toString());
  const after = splitLines(wanted);
  let offset = 0;
  let done = 0;
  for (const edit of editsBetween(before, after)) {
    offset += before.slice(done, edit.before.start).join('').length;
    text.delete(offset, before.slice(edit.before.start, edit.before.end).join('').length);
    for (let rest = after.slice(edit.after.start, edit.after.end).join(''); rest !== ''; ) {
      const piece = truncate(rest, MAX_INSERTION);
      text.insert(offset, piece);
      offset += piece.length;
      rest = rest.slice(piece.length);
    }
    done = edit.before.end;
  }
}
