import { diffChars } from 'diff';
import { splitLines } from '../repositories/diffs/diff-lines.ts';
import { truncate } from '../truncate.ts';
import { editsBetween } from './edited-text.ts';

/** Past either limit, all between the first and the last difference of a hunk is one change. */
const MAX_CHANGED_CHARACTERS = 200;
const MAX_COMPARED_LENGTH = 20_000;

const SECOND_HALF = /^[\uDC00-\uDFFF]/;

/** Replaces a range of a text. A list of these is in order, with offsets from before all of them. */
export interface TextChange {
  start: number;
  end: number;
  text: string;
}

/** The lengths of the common start and end, which never split a surrogate pair. */
function commonEnds(before: string, after: string): { head: number; tail: number } {
  const shortest = Math.min(before.length, after.length);
  let head = 0;
  while (head < shortest && before[head] === after[head]) head += 1;
  head = truncate(before.length > head ? before : after, head).length;
  let tail = 0;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail += 1;
  if (SECOND_HALF.test(before.slice(before.length - tail))) tail -= 1;
  return { head, tail };
}

function changesInHunk(offset: number, before: string, after: string): TextChange[] {
  const { head, tail } = commonEnds(before, after);
  const old = before.slice(head, before.length - tail);
  const text = after.slice(head, after.length - tail);
  let start = offset + head;
  const parts =
    old.length + text.length <= MAX_COMPARED_LENGTH &&
    diffChars(old, text, { maxEditLength: MAX_CHANGED_CHARACTERS });
  if (!parts) return [{ start, end: start + old.length, text }];

  const changes: TextChange[] = [];
  for (const { added, removed, value } of parts) {
    const end = added ? start : start + value.length;
    if (added || removed) changes.push({ start, end, text: added ? value : '' });
    start = end;
  }
  return changes;
}

/** Compares lines first, so that a new line never takes its characters from a neighbour. */
export function changesBetween(text: string, wanted: string): TextChange[] {
  const before = splitLines(text);
  const after = splitLines(wanted);
  let offset = 0;
  let done = 0;
  return editsBetween(before, after).flatMap((edit) => {
    offset += before.slice(done, edit.before.start).join('').length;
    done = edit.before.start;
    return changesInHunk(
      offset,
      before.slice(edit.before.start, edit.before.end).join(''),
      after.slice(edit.after.start, edit.after.end).join(''),
    );
  });
}
