import { type DiffLine, isOwnChange } from '../../../models/rules/repositories/diffs/diff-lines.ts';

/** Git's threshold: a block with fewer letters and digits may match by chance. */
const MIN_LETTERS = 20;

/** A line that was removed more often than this can extend a block, but not start one. */
const MAX_STARTS = 50;

/** The other end of a moved line. */
export interface Move<File> {
  file: File;
  /** Its number there, on the side that has it. */
  line: number;
  isFirst: boolean;
}

/** By file, then by the index of a diff line. */
export type Moves<File> = Map<File, Map<number, Move<File>>>;

interface Spot<File> {
  file: File;
  lines: readonly DiffLine[];
  index: number;
}

/** Indentation is left out, since a block often moves to another depth. */
function textAt<File>({ lines, index }: Spot<File>, offset: number, kind: string): string | null {
  const line = lines[index + offset];
  return line?.kind === kind && isOwnChange(line) && !line.undone ? line.text.trim() : null;
}

function* spotsIn<File>(diffs: ReadonlyMap<File, readonly DiffLine[]>): Generator<Spot<File>> {
  for (const [file, lines] of diffs) {
    for (const index of lines.keys()) yield { file, lines, index };
  }
}

function removedByText<File>(
  diffs: ReadonlyMap<File, readonly DiffLine[]>,
): Map<string, Spot<File>[]> {
  const removed = new Map<string, Spot<File>[]>();
  for (const spot of spotsIn(diffs)) {
    const text = textAt(spot, 0, 'delete');
    if (!text) continue;
    if (!removed.has(text)) removed.set(text, []);
    removed.get(text)?.push(spot);
  }
  return removed;
}

function lettersIn<File>({ lines, index }: Spot<File>, length: number): number {
  const text = lines.slice(index, index + length).map((line) => line.text);
  return text.join('').replace(/[^\p{L}\p{N}]+/gu, '').length;
}

/** Finds the blocks that were removed in one place and added in another, longest first. */
export function findMoves<File>(diffs: ReadonlyMap<File, readonly DiffLine[]>): Moves<File> {
  const moves: Moves<File> = new Map([...diffs.keys()].map((file) => [file, new Map()]));
  const removed = removedByText(diffs);
  const isTaken = (spot: Spot<File>, offset = 0): boolean =>
    moves.get(spot.file)?.has(spot.index + offset) ?? false;

  function runLength(from: Spot<File>, to: Spot<File>): number {
    // A match within one edit is a change of indentation, not a move.
    const isSameEdit = from.lines[from.index]?.edit === to.lines[to.index]?.edit;
    if (from.file === to.file && isSameEdit) return 0;
    for (let length = 0; ; length++) {
      const text = textAt(to, length, 'add');
      if (text === null || text !== textAt(from, length, 'delete')) return length;
      if (isTaken(from, length)) return length;
    }
  }

  function link(spot: Spot<File>, other: Spot<File>, length: number): void {
    other.lines.slice(other.index, other.index + length).forEach(({ left, right }, offset) => {
      const move = { file: other.file, line: left ?? right ?? 0, isFirst: offset === 0 };
      moves.get(spot.file)?.set(spot.index + offset, move);
    });
  }

  for (const to of spotsIn(diffs)) {
    const starts = removed.get(textAt(to, 0, 'add') ?? '') ?? [];
    if (isTaken(to) || starts.length > MAX_STARTS) continue;
    const [best, second] = starts
      .map((from) => ({ from, length: runLength(from, to) }))
      .sort((a, b) => b.length - a.length);
    // A tie is likely to be boilerplate.
    if (!best || best.length === second?.length) continue;
    if (lettersIn(to, best.length) < MIN_LETTERS) continue;
    link(to, best.from, best.length);
    link(best.from, to, best.length);
  }
  return moves;
}
