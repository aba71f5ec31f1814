// A file's coverage is stored as one character for each line, which keeps a large review in one row.
import type { FileMarks } from '../../contracts/automation/coverage.ts';
import type { Edit } from '../../contracts/repositories/diffs.ts';
import { portLine } from '../repositories/diffs/porting.ts';

const UNMEASURED = ' ';
const UNCOVERED = '0';
const COVERED = '1';

export interface Hits {
  covered: number[];
  uncovered: number[];
}

/** Lines past the end of the file are dropped. */
export function marksOf({ covered, uncovered }: Hits, lineCount: number): string {
  const marks = Array<string>(lineCount).fill(UNMEASURED);
  for (const line of uncovered) if (line <= lineCount) marks[line - 1] = UNCOVERED;
  for (const line of covered) if (line <= lineCount) marks[line - 1] = COVERED;
  return marks.join('').trimEnd();
}

export function hitsOf(marks: string): Hits {
  const hits: Hits = { covered: [], uncovered: [] };
  for (let index = 0; index < marks.length; index++) {
    if (marks[index] === COVERED) hits.covered.push(index + 1);
    if (marks[index] === UNCOVERED) hits.uncovered.push(index + 1);
  }
  return hits;
}

/** The same lines after `edits`. One that they touch is no longer measured. */
export function portHits({ covered, uncovered }: Hits, edits: readonly Edit[]): Hits {
  const port = (lines: number[]): number[] => lines.flatMap((line) => portLine(line, edits) ?? []);
  return { covered: port(covered), uncovered: port(uncovered) };
}

/** A line that either ran is covered. */
function addMarks(one: string, other: string): string {
  if (one === '') return other;
  return Array.from({ length: Math.max(one.length, other.length) }, (_, index) => {
    const both = [one[index], other[index]];
    return [COVERED, UNCOVERED].find((mark) => both.includes(mark)) ?? UNMEASURED;
  }).join('');
}

/** One entry for each measured path, in order. */
export function addCoverage(files: readonly FileMarks[]): FileMarks[] {
  const byPath = new Map<string, string>();
  for (const { path, marks } of files) {
    if (marks !== '') byPath.set(path, addMarks(byPath.get(path) ?? '', marks));
  }
  return [...byPath.keys()].sort().map((path) => ({ path, marks: byPath.get(path) ?? '' }));
}

/** Those of some lines that `edits` wrote. */
export function addedAmong(lines: readonly number[], edits: readonly Edit[]): number[] {
  let next = 0;
  return lines.filter((line) => {
    while ((edits[next]?.after.end ?? Infinity) < line) next++;
    return (edits[next]?.after.start ?? Infinity) < line;
  });
}

/** Sorted lines, with neighbours joined. */
export function spansOf(lines: readonly number[]): { first: number; last: number }[] {
  const spans: { first: number; last: number }[] = [];
  for (const line of lines) {
    const above = spans.at(-1);
    if (above?.last === line - 1) above.last = line;
    else spans.push({ first: line, last: line });
  }
  return spans;
}
