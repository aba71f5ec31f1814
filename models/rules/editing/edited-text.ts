// The editor holds text with LF alone, since a CRLF is one step for a caret but two for an offset.

import type { Original } from '../../contracts/editing/edits.ts';
import type { Edit } from '../../contracts/repositories/diffs.ts';
import { splitLines } from '../repositories/diffs/diff-lines.ts';
import { findEdits } from '../repositories/diffs/edits.ts';

/** Past this many moved or repeated lines, all between the first and the last counts as one edit. */
const MAX_CHANGED_LINES = 2000;

export function withLf(text: string): string {
  return text.replaceAll('\r\n', '\n');
}

export function endingsOf(text: string): Original['endings'] {
  if (!text.includes('\r\n')) return 'LF';
  return /(?<!\r)\n/.test(text) ? 'mixed' : 'CRLF';
}

/** The edits between two lists of lines, in order. */
export function editsBetween(before: readonly string[], after: readonly string[]): Edit[] {
  const shortest = Math.min(before.length, after.length);
  let head = 0;
  while (head < shortest && before[head] === after[head]) head += 1;
  let tail = 0;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail += 1;

  const left = { start: head, end: before.length - tail };
  const right = { start: head, end: after.length - tail };
  const edits = findEdits(before.slice(head, left.end), after.slice(head, right.end), {
    maxEditLength: MAX_CHANGED_LINES,
    offset: head,
  });
  return edits ?? [{ before: left, after: right }];
}

/** A line that stays keeps its ending. A new one takes that of the line it replaces or follows. */
function withMixedEndings(original: string, edited: string): string {
  const stored = splitLines(original);
  const before = stored.map(withLf);
  const after = splitLines(edited);
  const lastEnded = stored.findLastIndex((line) => line.endsWith('\n'));
  const pieces: string[] = [];
  let done = 0;

  for (const { before: left, after: right } of editsBetween(before, after)) {
    pieces.push(stored.slice(done, left.start).join(''));
    const replaced = new Map(
      stored.slice(left.start, left.end).map((line) => [withLf(line), line]),
    );
    after.slice(right.start, right.end).forEach((line, index) => {
      const model = stored[Math.max(0, Math.min(left.start + index, left.end - 1, lastEnded))];
      const ending = model?.endsWith('\r\n') ? '\r\n' : '\n';
      pieces.push(replaced.get(line) ?? line.replace('\n', ending));
    });
    done = left.end;
  }
  return pieces.join('') + stored.slice(done).join('');
}

/** Gives edited text the line endings of the file that it came from. */
export function withEndingsOf(original: string, edited: string): string {
  if (!original.includes('\n')) return edited;
  // A program may have typed CRLF. Only where the file has CR CR LF is such a CR part of a line.
  const text = original.includes('\r\r\n') ? edited : withLf(edited);
  const endings = endingsOf(original);
  if (endings === 'mixed') return withMixedEndings(original, text);
  return endings === 'CRLF' ? text.replaceAll('\n', '\r\n') : text;
}
