import { truncate } from '../../../models/rules/truncate.ts';

/** A tool's text as it is stored. A long one is cut and not refused, since nobody can edit it. */
export function shorten(text: string, length: number): string {
  const start = text.trim().slice(0, 2 * length);
  const plain = start.replaceAll('\r\n', '\n').replaceAll('\0', '');
  return plain.length <= length ? plain : `${truncate(plain, length - 1)}…`;
}
