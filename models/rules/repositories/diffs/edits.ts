import { diffArrays } from 'diff';
import type { Edit } from '../../../contracts/repositories/diffs.ts';

interface Options {
  maxEditLength: number;
  /** The index that the first line of each list has in its file. */
  offset?: number;
}

/** The indexes of the lines that the other side has too. */
function sharedIn(lines: readonly string[], other: readonly string[]): number[] {
  const others = new Set(other);
  return [...lines.keys()].filter((index) => others.has(lines[index] ?? ''));
}

/**
 * The edits between two lists of lines, in order. Null if more lines differ than is allowed. A line
 * that only one side has can match nothing, so it costs no search and does not count.
 */
export function findEdits(
  before: string[],
  after: string[],
  { maxEditLength, offset = 0 }: Options,
): Edit[] | null {
  const [lefts, rights] = [sharedIn(before, after), sharedIn(after, before)];
  const parts = diffArrays(lefts, rights, {
    maxEditLength,
    comparator: (left, right) => before[left] === after[right],
  });
  if (!parts) return null;

  const edits: Edit[] = [];
  const done = { left: 0, right: 0 };
  function keep(left: number, right: number): void {
    if (left > done.left || right > done.right) {
      edits.push({
        before: { start: offset + done.left, end: offset + left },
        after: { start: offset + done.right, end: offset + right },
      });
    }
    [done.left, done.right] = [left + 1, right + 1];
  }

  let [left, right] = [0, 0];
  for (const { added, removed, count } of parts) {
    for (let step = 0; step < count && !added && !removed; step++) {
      keep(lefts[left + step] ?? 0, rights[right + step] ?? 0);
    }
    if (!added) left += count;
    if (!removed) right += count;
  }
  keep(before.length, after.length);
  return edits;
}
