// Follows a comment's lines into another version of their file. Where a block occurs twice, equal
// text does not prove that it is the same code.
import type { Edit, Range } from '../../../contracts/repositories/diffs.ts';
import { portIndex, portRange, reversed } from './porting.ts';

/** The lines of a file in two versions, without endings, and the edits between them. */
export interface Rewrite {
  before: readonly string[];
  after: readonly string[];
  edits: readonly Edit[];
}

/** Less than this repeats by chance, as closing braces do. */
const MIN_BLOCK = { lines: 3, letters: 20 };

const MAX_TWINS = 10;

/** A longer replacement is more than one comment is about. */
const MAX_REPLACEMENT_LINES = 20;

function lettersIn(lines: readonly string[]): number {
  return lines.join('').replace(/[^\p{L}\p{N}]/gu, '').length;
}

/** Makes a function of a file's lines or edits run once for each file. */
function oncePer<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new WeakMap<Key, Value>();
  return (key) => {
    const value = made.get(key) ?? make(key);
    made.set(key, value);
    return value;
  };
}

/** Where each text stands in a file, and each block that was looked for. */
const indexOf = oncePer((lines: readonly string[]) => {
  const byLine = new Map<string, number[]>();
  for (const [at, line] of lines.entries()) {
    const known = byLine.get(line);
    if (known) known.push(at);
    else byLine.set(line, [at]);
  }
  return { byLine, byBlock: new Map<string, number[]>() };
});

const addedLinesOf = oncePer(
  ({ after, edits }: Rewrite) =>
    new Set(edits.flatMap(({ after: { start, end } }) => after.slice(start, end))),
);

const undoingOf = oncePer(
  ({ before, after, edits }: Rewrite): Rewrite => ({
    before: after,
    after: before,
    edits: reversed(edits),
  }),
);

/** In order. Only the places of the block's rarest line are tried. */
function startsOf(block: readonly string[], lines: readonly string[]): number[] {
  const { byLine, byBlock } = indexOf(lines);
  const key = block.join('\n');
  const known = byBlock.get(key);
  if (known) return known;
  const rarest = block
    .map((line, offset) => ({ offset, places: byLine.get(line) ?? [] }))
    .reduce((best, one) => (one.places.length < best.places.length ? one : best));
  const starts = rarest.places
    .map((at) => at - rarest.offset)
    .filter((start) => block.every((line, offset) => lines[start + offset] === line));
  byBlock.set(key, starts);
  return starts;
}

/** The same line in the nearest duplicates of a block that contains it or adjoins it. */
function twinsOf(line: number, lines: readonly string[]): number[] {
  const twins = new Set<number>();
  for (let start = Math.max(0, line - MIN_BLOCK.lines); start <= line + 1; start++) {
    const block = lines.slice(start, start + MIN_BLOCK.lines);
    if (block.length < MIN_BLOCK.lines || lettersIn(block) < MIN_BLOCK.letters) continue;
    const starts = startsOf(block, lines);
    const own = starts.indexOf(start);
    // Only the neighbours: in a table of equal rows, each row has thousands of twins.
    const near = starts.slice(Math.max(0, own - MAX_TWINS), own + MAX_TWINS + 1);
    for (const other of near) twins.add(other + line - start);
  }
  twins.delete(line);
  return [...twins].sort((a, b) => Math.abs(a - line) - Math.abs(b - line)).slice(0, MAX_TWINS);
}

/**
 * The nearest line above that tells a block from its copy, such as the head of its function. One
 * line that differs amid equal ones is only an edit.
 */
function landmarkOf(line: number, twin: number, lines: readonly string[]): number {
  const isSame = (above: number): boolean => lines[line - above] === lines[twin - above];
  const isEdit = (above: number): boolean => {
    let end = above + 1;
    while (end <= above + MIN_BLOCK.lines && isSame(end)) end++;
    const equal = lines.slice(Math.max(0, line - end + 1), line - above);
    return 2 * lettersIn(equal) >= MIN_BLOCK.letters;
  };
  let above = 1;
  while (above < line && (isSame(above) || isEdit(above))) above++;
  return line - above;
}

/**
 * The diff may have matched a line with a duplicate, if the line that tells them apart was removed.
 */
function mayBeTwin(line: number, rewrite: Rewrite): boolean {
  const { before, edits } = rewrite;
  return twinsOf(line, before).some((twin) => {
    const landmark = landmarkOf(line, twin, before);
    if (landmark < 0 || portIndex(landmark, edits) !== null) return false;
    const hasMoved = addedLinesOf(rewrite).has(before[landmark] ?? '');
    return hasMoved || portIndex(twin, edits) === null;
  });
}

/** Where a range lands. Null if an edit touched it, or if it may have landed on a duplicate. */
export function followRange(range: Range, rewrite: Rewrite): Range | null {
  const ported = portRange(range, rewrite.edits);
  if (!ported || mayBeTwin(range.end - 1, rewrite)) return null;
  // The duplicate can also be new: a copy that was made before the line was fixed.
  return mayBeTwin(ported.end - 1, undoingOf(rewrite)) ? null : ported;
}

/**
 * Finds a line that the diff lost, as it does in a moved block, by the code stored with its comment.
 * Returns the line's number, from 1, only if that code stands in one place in both versions.
 */
export function rematchLine(excerpt: readonly string[], rewrite: Rewrite): number | null {
  const wanted = excerpt.filter((line) => !line.startsWith('-')).map((line) => line.slice(1));
  if (wanted.length < MIN_BLOCK.lines) return null;

  const [from, twinBefore] = startsOf(wanted, rewrite.before);
  const [to, twinAfter] = startsOf(wanted, rewrite.after);
  if (from === undefined || to === undefined) return null;
  if (twinBefore !== undefined || twinAfter !== undefined) return null;

  // If much of the block stayed behind, the hit is a new copy of it.
  const stayed = wanted.filter((_line, offset) => {
    const now = portIndex(from + offset, rewrite.edits);
    return now !== null && now !== to + offset;
  });
  return 2 * lettersIn(stayed) < lettersIn(wanted) ? to + wanted.length : null;
}

/** The lines that stand where a range stood, once edits have touched it. Null if none do. */
export function replacementOf(range: Range, edits: readonly Edit[]): Range | null {
  function lineNow(line: number, side: keyof Range): number {
    const edit = edits.findLast(({ before }) => before.start <= line);
    const width = side === 'end' ? 1 : 0;
    if (!edit) return line + width;
    const { before, after } = edit;
    if (line >= before.end) return line + width + after.end - before.end;
    const length = after.end - after.start;
    const goesLineByLine = length === before.end - before.start || length > MAX_REPLACEMENT_LINES;
    if (!goesLineByLine) return after[side];
    return Math.min(after.start + line - before.start, after.end - 1) + width;
  }

  const [start, end] = [lineNow(range.start, 'start'), lineNow(range.end - 1, 'end')];
  return start < end ? { start, end } : null;
}
