// A rewrite is a change that nobody typed: a merge, a resolved conflict, an applied suggestion.
// Each leaves a record in the document, so a copy that lacks the record has not seen the rewrite.

import * as Y from 'yjs';
import { truncate } from '../truncate.ts';
import type { TextChange } from './text-changes.ts';

/** Each transaction is stored by itself, and must fit a MongoDB document. */
const MAX_INSERTION = 1_000_000;

/** Consecutive characters, by their Yjs ids. */
export type IdRange = [client: number, clock: number, length: number];

/** For each rewrite, what it inserted, and then the ranges that it deleted. */
export function rewritesOf(doc: Y.Doc): Y.Map<IdRange[]> {
  return doc.getMap('rewrites');
}

/** In batches that are small enough, with offsets that count the changes before them. */
function inBatches(changes: readonly TextChange[]): TextChange[][] {
  const batches: TextChange[][] = [];
  let room = 0;
  let shift = 0;
  for (const change of changes) {
    let { start, text: rest } = change;
    do {
      const text = truncate(rest, MAX_INSERTION);
      if (text.length >= room) {
        batches.push([]);
        room = MAX_INSERTION;
      }
      batches.at(-1)?.push({ start: start + shift, end: change.end + shift, text });
      room -= text.length;
      shift += text.length - (change.end - start);
      start = change.end;
      rest = rest.slice(text.length);
    } while (rest !== '');
  }
  return batches;
}

export function rewriteText(text: Y.Text, changes: readonly TextChange[], origin?: unknown): void {
  const { doc } = text;
  for (const batch of inBatches(changes)) {
    doc?.transact(({ deleteSet }) => {
      const { clientID, store } = doc;
      const first = Y.getState(store, clientID);
      for (const { start, end, text: inserted } of batch) {
        text.delete(start, end - start);
        text.insert(start, inserted);
      }
      const deleted = [...deleteSet.clients].flatMap(([client, ranges]) =>
        ranges.map(({ clock, len }): IdRange => [client, clock, len]),
      );
      const inserted: IdRange = [clientID, first, Y.getState(store, clientID) - first];
      rewritesOf(doc).set(`${clientID} ${first}`, [inserted, ...deleted]);
    }, origin);
  }
}
