// A rebase can undo what the branch did: the author keeps their side of a conflict, and so removes
// a line that the branch added. Neither version has that line, so their diff cannot show it.
import type { Range, Undone } from '../../../contracts/repositories/diffs.ts';
import { portIndex, type Rebase, reversed } from './porting.ts';

function linesIn({ start, end }: Range): number[] {
  return Array.from({ length: end - start }, (_, offset) => start + offset);
}

interface Texts {
  /** The lines of the earlier version, and of the later one's base. */
  left: readonly string[];
  rightBase: readonly string[];
}

/** Added by the later version, while the earlier one only inherited them from its own base. */
function addedBack({ between, earlier, later }: Rebase): number[] {
  const [toLeft, toLeftBase] = [reversed(between), reversed(earlier)];
  return later
    .flatMap(({ after }) => linesIn(after))
    .filter((line) => portIndex(portIndex(line, toLeft), toLeftBase) !== null);
}

/**
 * The later base's lines that the later version removes, unless the earlier one did too or the diff
 * shows it.
 */
function removedUnseen(
  { between, upstream, earlier, later }: Rebase,
  { left, rightBase }: Texts,
): { line: number; at: number }[] {
  const toLeftBase = reversed(upstream);
  const shown = new Set(between.flatMap(({ before }) => linesIn(before)));

  const unseen = later.flatMap(({ before, after }) =>
    linesIn(before)
      .filter((line) => {
        const inLeftBase = portIndex(line, toLeftBase);
        if (inLeftBase === null) return true;
        const inLeft = portIndex(inLeftBase, earlier);
        return inLeft !== null && !shown.delete(inLeft);
      })
      .map((line) => ({ line, after })),
  );

  // The earlier version may have added the same line in that place, and is then shown to lose it.
  const spare = new Map<string | undefined, Range[]>();
  for (const { before, after } of between) {
    for (const line of linesIn(before).filter((one) => shown.has(one))) {
      const places = spare.get(left[line]) ?? [];
      places.push(after);
      spare.set(left[line], places);
    }
  }
  return unseen.flatMap(({ line, after }) => {
    const places = spare.get(rightBase[line]) ?? [];
    const twin = places.findIndex(({ start, end }) => start <= after.end && after.start <= end);
    if (twin === -1) return { line, at: after.start };
    places.splice(twin, 1);
    return [];
  });
}

/** Null if the diff between the two versions already shows all that is new in the later one. */
export function undoneLines(rebase: Rebase, texts: Texts): Undone | null {
  const removed: Undone['removed'] = [];
  for (const { line, at } of removedUnseen(rebase, texts)) {
    const text = texts.rightBase[line] ?? '';
    const run = removed.at(-1);
    if (run && run.base + run.lines.length === line) run.lines.push(text);
    else removed.push({ base: line, at, lines: [text] });
  }
  const added = addedBack(rebase);
  return removed.length + added.length > 0 ? { removed, added } : null;
}
