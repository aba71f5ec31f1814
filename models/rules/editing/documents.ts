import { fromBase64, toBase64 } from 'lib0/buffer';
import * as Y from 'yjs';

/** An update is stored as one MongoDB document, which holds 16 MB. */
export const MAX_UPDATE_BYTES = 15 * 1024 * 1024;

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

export function documentOf(updates: readonly Uint8Array[]): Y.Doc {
  const doc = new Y.Doc();
  doc.transact(() => {
    for (const update of updates) Y.applyUpdate(doc, update);
  });
  return doc;
}

/** The updates that `work` makes to a document. */
export function updatesDuring(doc: Y.Doc, work: () => void): Uint8Array[] {
  const updates: Uint8Array[] = [];
  const collect = (update: Uint8Array): void => void updates.push(update);
  doc.on('update', collect);
  work();
  doc.off('update', collect);
  return updates;
}
