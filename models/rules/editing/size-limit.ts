// Keeps a text within the editor's limit as it is typed, and not only when it is saved.
import * as Y from 'yjs';
import type { Original } from '../../contracts/editing/edits.ts';
import { documentOf, MAX_UPDATE_BYTES } from './documents.ts';

/** Partners who each stay within the limit can pass it together. The server allows them this much. */
const SLACK = 64 * 1024;

/** A character of a text takes at most this many bytes: a line break, as CRLF in UTF-16. */
export const MAX_CHARACTER_BYTES = 4;

type Format = Pick<Original, 'encoding' | 'bom' | 'endings'>;

const NEW_FILE: Format = { encoding: 'UTF-8', bom: false, endings: 'LF' };

function countOf(text: string, isCounted: (code: number) => boolean): number {
  let count = 0;
  for (let at = 0; at < text.length; at++) if (isCounted(text.charCodeAt(at))) count += 1;
  return count;
}

/** The size of a text once it is saved. For mixed endings and legacy encodings, the least it can be. */
export function savedSize(text: string, format: Format | null): number {
  const { encoding, bom, endings } = format ?? NEW_FILE;
  const returns = endings === 'CRLF' ? countOf(text, (code) => code === 0x0a) : 0;
  if (encoding === 'UTF-8') return new TextEncoder().encode(text).length + returns + (bom ? 3 : 0);
  const units = text.length + returns;
  return encoding.startsWith('UTF-16') ? 2 * (units + Number(bom)) : units;
}

/** Whether the server refuses typing that takes a text from one length to another. */
export function outgrows(before: number, after: number, limit: number): boolean {
  return after > limit && after > before + SLACK;
}

/** Whether the server refuses an update. A large one is tried on a copy, since Yjs cannot undo it. */
export function isTooLarge(doc: Y.Doc, update: Uint8Array, limit: number): boolean {
  if (update.length <= SLACK) return false;
  if (update.length > MAX_UPDATE_BYTES) return true;
  const copy = documentOf([Y.encodeStateAsUpdate(doc)]);
  const lengths = (): [string, number][] =>
    [...copy.share.keys()].map((key) => [key, copy.getText(key).length]);
  const before = new Map(lengths());
  Y.applyUpdate(copy, update);
  return lengths().some(([key, length]) => outgrows(before.get(key) ?? 0, length, limit));
}
