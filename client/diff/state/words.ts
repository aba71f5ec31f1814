import { diffArrays } from 'diff';
import type { Range } from '../../../models/contracts/repositories/diffs.ts';

const MAX_BLOCK_LENGTH = 10_000;
const MAX_EDITED_WORDS = 200;

/** With less than this in common, the lines were rewritten and highlights would be noise. */
const MIN_KEPT_SHARE = 0.35;

/** A word, a run of spaces, a flag, or one character with all that joins onto it. */
const WORD = /(?:[\p{L}\p{N}_]\p{M}*)+|[ \t]+|\n|\p{RI}{2}|.(?:[\p{M}\p{EMod}]|\u200D[^\n])*/gsu;

const WITHIN_WORD = /[\w.\u0080-\uFFFF]/;

/** Collects the changed ranges of each line, as the block's words go by. */
class Marker {
  readonly lines: Range[][] = [[]];
  #column = 0;

  pass(words: readonly string[], changed: boolean): void {
    for (const word of words) {
      if (word === '\n') {
        this.lines.push([]);
        this.#column = 0;
        continue;
      }
      const end = this.#column + word.length;
      if (changed) this.#mark(end);
      this.#column = end;
    }
  }

  #mark(end: number): void {
    const ranges = this.lines.at(-1) ?? [];
    const last = ranges.at(-1);
    if (last?.end === this.#column) last.end = end;
    else ranges.push({ start: this.#column, end });
  }
}

function nonBlankLength(text: string): number {
  return text.replace(/\s/g, '').length;
}

/** For a line too long to compare by words: the range between the common prefix and suffix. */
function changedMiddle(before: string, after: string): Range[][] {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start += 1;
  let tail = 0;
  while (tail < shorter - start && before.at(-1 - tail) === after.at(-1 - tail)) tail += 1;

  // Widen to word boundaries, so that no letter or emoji is split.
  while (start > 0 && WITHIN_WORD.test(before.charAt(start - 1))) start -= 1;
  while (tail > 0 && WITHIN_WORD.test(before.charAt(before.length - tail))) tail -= 1;
  return [before, after].map(({ length }) => [{ start, end: length - tail }]);
}

/**
 * The changed ranges of each removed line, then of each added line; null where they would not
 * help. The block is compared whole, since pairing lines fails after one inserted line.
 */
export function changedWords(
  removed: readonly string[],
  added: readonly string[],
): Range[][] | null {
  const [before, after] = [removed.join('\n'), added.join('\n')];
  if (!before || !after) return null;
  if (before.length + after.length > MAX_BLOCK_LENGTH) {
    return removed.length === 1 && added.length === 1 ? changedMiddle(before, after) : null;
  }
  const parts = diffArrays(before.match(WORD) ?? [], after.match(WORD) ?? [], {
    maxEditLength: MAX_EDITED_WORDS,
  });
  if (!parts) return null;

  const kept = parts.filter((part) => !part.added && !part.removed).flatMap((part) => part.value);
  if (
    nonBlankLength(kept.join('')) <
    MIN_KEPT_SHARE * Math.max(nonBlankLength(before), nonBlankLength(after))
  )
    return null;

  const [left, right] = [new Marker(), new Marker()];
  for (const part of parts) {
    if (!part.added) left.pass(part.value, part.removed);
    if (!part.removed) right.pass(part.value, part.added);
  }
  return [...left.lines, ...right.lines];
}
