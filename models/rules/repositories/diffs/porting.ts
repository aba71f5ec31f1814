import type { Edit, Range } from '../../../contracts/repositories/diffs.ts';

/** By bisection, since a rebase asks this once for each of its own edits. */
function lastStartingBefore(line: number, edits: readonly Edit[]): Edit | undefined {
  let low = 0;
  let high = edits.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((edits[middle]?.before.start ?? line) < line) low = middle + 1;
    else high = middle;
  }
  return edits[low - 1];
}

/** Where a range lands after sorted edits; null if one touched it. Zero-based, end excluded. */
export function portRange(range: Range, edits: readonly Edit[]): Range | null {
  const above = lastStartingBefore(range.end, edits);
  if (!above) return range;
  if (above.before.end > range.start) return null;

  const shift = above.after.end - above.before.end;
  return { start: range.start + shift, end: range.end + shift };
}

/** The same for one line, numbered from 1. */
export function portLine(line: number, edits: readonly Edit[]): number | null {
  return portRange({ start: line - 1, end: line }, edits)?.end ?? null;
}

/** The same for a zero-based line. One that is already lost stays lost. */
export function portIndex(index: number | null, edits: readonly Edit[]): number | null {
  return index === null
    ? null
    : (portRange({ start: index, end: index + 1 }, edits)?.start ?? null);
}

/** The edits that lead back from the later text to the earlier. */
export function reversed(edits: readonly Edit[]): Edit[] {
  return edits.map(({ before, after }) => ({ before: after, after: before }));
}

/** The four diffs of a file between two versions that stand on different bases. */
export interface Rebase {
  /** From the earlier version to the later. */
  between: readonly Edit[];
  /** From the earlier base to the later. */
  upstream: readonly Edit[];
  /** From each base to its version. */
  earlier: readonly Edit[];
  later: readonly Edit[];
}

function keyOf(before: Range | null, after: Range | null): string {
  return [before?.start, before?.end, after?.start, after?.end].join();
}

/**
 * The indexes of the edits in `between` that the rebase alone explains. One that touches the
 * author's lines, such as a resolved conflict, is the author's.
 */
export function rebasedEdits({ between, upstream, earlier, later }: Rebase): number[] {
  const carried = new Set(
    upstream.map(({ before, after }) => keyOf(portRange(before, earlier), portRange(after, later))),
  );
  return between.flatMap(({ before, after }, index) =>
    carried.has(keyOf(before, after)) ? [index] : [],
  );
}
