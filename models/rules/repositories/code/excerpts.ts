import type { Range } from '../../../contracts/repositories/diffs.ts';

const MAX_LENGTH = 1000;
const LEAD_LENGTH = 100;
const MAX_RANGES = 50;

/** A line with what was found in it. Of a very long line, the part around the first find. */
export function excerptOf(
  line: string,
  found: readonly Range[],
): { text: string; ranges: Range[] } {
  const whole = line.replace(/\r$/, '');
  const betweenCharacters = (at: number): number =>
    (whole.codePointAt(at - 1) ?? 0) > 0xffff ? at + 1 : at;
  const lead = whole.length > MAX_LENGTH ? (found[0]?.start ?? 0) - LEAD_LENGTH : 0;
  const from = betweenCharacters(Math.max(0, lead));
  const text = whole.slice(from, betweenCharacters(from + MAX_LENGTH));
  const ranges = found
    .slice(0, MAX_RANGES)
    .map(({ start, end }) => ({ start: start - from, end: Math.min(end - from, text.length) }))
    .filter(({ start, end }) => start < end);
  return { text, ranges };
}
