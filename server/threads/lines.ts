// What comments need to know of a file's lines.
import type { Range } from '../../models/contracts/repositories/diffs.ts';
import { bareLines } from '../../models/rules/comments/suggestions.ts';
import {
  type DiffLine,
  diffLines,
  excerptAt,
  findLine,
  isTextDiff,
  type LineAddress,
  textOf,
} from '../../models/rules/repositories/diffs/diff-lines.ts';
import { followRange, rematchLine } from '../../models/rules/repositories/diffs/following.ts';
import { portRange } from '../../models/rules/repositories/diffs/porting.ts';
import { decodeDiff, type RawDiff } from './diffs.ts';

export interface CommentedLines {
  range: Range;
  /** The code that was stored with the comment. It is searched for if the diff loses the line. */
  excerpt: readonly string[];
}

/** The number that each range's last line has on the right side, or null if it is gone. */
export function followLines(input: { raw: RawDiff; asked: CommentedLines[] }): (number | null)[] {
  const diff = decodeDiff(input.raw);
  if (!isTextDiff(diff)) return input.asked.map(() => null);
  const [before, after] = [bareLines(textOf(diff.left)), bareLines(textOf(diff.right))];
  const rewrite = { before, after, edits: diff.edits };
  return input.asked.map(({ range, excerpt }) =>
    portRange(range, rewrite.edits)
      ? (followRange(range, rewrite)?.end ?? null)
      : rematchLine(excerpt, rewrite),
  );
}

interface DescribedLine extends Pick<DiffLine, 'left' | 'right'> {
  excerpt: string[];
  /** The right side from `startLine` up to this line. */
  lines: string[];
}

/** Null if the diff has no such line. */
export function describeLine(input: {
  raw: RawDiff;
  address: LineAddress & { startLine?: number };
}): DescribedLine | null {
  const diff = decodeDiff(input.raw);
  const all = diffLines(diff);
  const index = findLine(all, input.address);
  const line = all[index];
  if (!line) return null;
  const { left, right } = line;
  const first = input.address.startLine ?? right ?? 0;
  const lines = right ? bareLines(textOf(diff.right)).slice(first - 1, right) : [];
  return { left, right, excerpt: excerptAt(all, index), lines };
}
