// Whatever is not drawn as a source or an output is compared as the JSON that is left around them.
import type { Range } from '../../../../models/contracts/repositories/diffs.ts';
import { align, alignSegments, type Matcher, wordLikeness } from '../common/align.ts';
import { type Change, type Comparing, mapPair, type Pair, textsOf } from '../common/segments.ts';
import {
  type Content,
  type Notebook,
  type NotebookCell,
  type Output,
  readNotebook,
} from './read-notebook.ts';

const MAX_NOTEBOOK_LENGTH = 20_000_000;

export interface CellPair extends Pair<NotebookCell> {
  change: Change;
  outputs: Pair<Output>[];
  /** Its execution count, its metadata and how its JSON is written. */
  rest: Pair<string>;
}

export interface NotebookChange {
  notebooks: Pair<Notebook>;
  cells: CellPair[];
  /** All that is outside the cells. */
  rest: Pair<string>;
}

const OUTPUTS: Matcher<Output> = {
  keyOf: ({ label, type, value }) => `${label} ${type} ${value}`,
  likeness: (left, right) => Number(left.label === right.label && left.type === right.type),
};

export function differs({ left, right }: Pair<Content>): boolean {
  return left?.value !== right?.value;
}

function without(text: string, { start, end }: Range, cuts: readonly Range[]): string {
  const sorted = cuts.toSorted((one, other) => one.start - other.start);
  const kept = [...sorted, { start: end }].map((cut, at) =>
    text.slice(sorted[at - 1]?.end ?? start, cut.start),
  );
  return kept.join('…');
}

/** With the indentation of its first line, so that the lines below it line up. */
function restOf({ text }: Notebook, cell: NotebookCell, drawn: readonly Range[]): string {
  let { start } = cell;
  while (text[start - 1] === ' ' || text[start - 1] === '\t') start--;
  return without(text, { start, end: cell.end }, drawn);
}

/** Cells with the usual comma and line break between them are cut out as one. */
function outsideCells({ text, cells }: Notebook): string {
  const runs: Range[] = [];
  for (const { start, end } of cells) {
    const run = runs.at(-1);
    if (run && /^,(\r?\n)?[ \t]*$/.test(text.slice(run.end, start))) run.end = end;
    else runs.push({ start, end });
  }
  return without(text, { start: 0, end: text.length }, runs);
}

export function compareNotebooks(comparing: Comparing): NotebookChange {
  const { diff, checkTime } = comparing;
  const notebooks = mapPair(textsOf(diff, MAX_NOTEBOOK_LENGTH), (text) => {
    checkTime();
    return readNotebook(text);
  });

  function compareCells(pair: Pair<NotebookCell>): CellPair {
    const { left, right } = pair;
    const outputs = align(left?.outputs ?? [], right?.outputs ?? [], OUTPUTS, checkTime);
    const contents: Pair<Content>[] = [mapPair(pair, ({ source }) => source), ...outputs];
    // One that is only written otherwise would look unchanged, so it stays in the rest.
    const drawn = contents.filter((one) => differs(one) || one.left?.text === one.right?.text);
    const rest = mapPair(pair, (cell, side) => {
      const cuts = drawn.flatMap((one) => one[side] ?? []);
      return restOf(notebooks[side] as Notebook, cell, cuts);
    });
    const lesser = rest.left === rest.right ? 'none' : 'minor';
    return { left, right, outputs, rest, change: contents.some(differs) ? 'major' : lesser };
  }

  const likeness = wordLikeness();
  const matcher: Matcher<NotebookCell> = {
    keyOf: ({ id, source }) => id ?? source.value,
    likeness(left, right): number {
      if (left.type !== right.type) return 0;
      return left.id && left.id === right.id ? 1 : likeness(left.source.value, right.source.value);
    },
  };
  const sides = mapPair(notebooks, ({ cells }) => cells);
  const cells = alignSegments(sides, matcher, comparing).map(compareCells);
  return { notebooks, cells, rest: mapPair(notebooks, outsideCells) };
}
