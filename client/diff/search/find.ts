import type { Range } from '../../../models/contracts/repositories/diffs.ts';
import { searchPattern } from '../../../models/rules/repositories/diffs/diff-lines.ts';

const MAX_MARKS_IN_LINE = 50;

/** The ranges of a line that match the search text. */
export function rangesOf(searchText: string, text: string): Range[] {
  const ranges: Range[] = [];
  for (const match of searchText === '' ? [] : text.matchAll(searchPattern(searchText))) {
    ranges.push({ start: match.index, end: match.index + match[0].length });
    if (ranges.length === MAX_MARKS_IN_LINE) break;
  }
  return ranges;
}
