import type { Edit, Range } from '../contracts/diffs.ts';

/** Where a range lands after sorted edits; null if one touched it. Zero-based, end excluded. */
export function portRange(range: Range, edits: readonly Edit[]): Range | null {
  const above = edits.findLast((edit) => edit.before.start < range.end);
  if (!above) return range;
  if (above.before.end > range.start) return null;

  const shift = above.after.end - above.before.end;
  return { start: range.start + shift, end: range.end + shift };
}

/** The same for one line, numbered from 1. */
export function portLine(line: number, edits: readonly Edit[]): number | null {
  return portRange({ start: line - 1, end: line }, edits)?.end ?? null;
}
