import { diffArrays } from 'diff';
import type { Edit } from '../../../contracts/repositories/diffs.ts';

interface Options {
  maxEditLength: number;
  /** The index that the first line of each list has in its file. */
  offset?: number;
}

/** The edits between two lists of lines, in order. Null if more lines differ than is allowed. */
export function findEdits(
  before: string[],
  after: string[],
  { maxEditLength, offset = 0 }: Options,
): Edit[] | null {
  const parts = diffArrays(before, after, { maxEditLength });
  if (!parts) return null;

  const edits: Edit[] = [];
  let [left, right] = [offset, offset];
  let current: Edit | null = null;
  for (const { added, removed, count } of parts) {
    if (!added && !removed) current = null;
    else if (!current) {
      current = { before: { start: left, end: left }, after: { start: right, end: right } };
      edits.push(current);
    }
    if (!added) left += count;
    if (!removed) right += count;
    if (current) [current.before.end, current.after.end] = [left, right];
  }
  return edits;
}
