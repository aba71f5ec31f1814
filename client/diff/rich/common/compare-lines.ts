import type { Range } from '../../../../models/contracts/repositories/diffs.ts';
import type { DiffLine } from '../../../../models/rules/repositories/diffs/diff-lines.ts';
import { findEdits } from '../../../../models/rules/repositories/diffs/edits.ts';
import { changedWords } from '../../state/words.ts';
import type { Pair } from './segments.ts';

const MAX_EDITED_LINES = 1000;

/** A line of a text within a file. Its places count from 0 within that text. */
export interface ComparedLine extends Pair<number> {
  kind: DiffLine['kind'];
  text: string;
  words: readonly Range[];
}

/** Every line of two texts, in the order of a unified diff. */
export function compareLines({ left, right }: Pair<string>): ComparedLine[] {
  const [before, after] = [left?.split('\n') ?? [], right?.split('\n') ?? []];
  if ((before.at(-1) ?? '') === '' && (after.at(-1) ?? '') === '') {
    // A final line break that both have is no line.
    if (left !== '') before.pop();
    if (right !== '') after.pop();
  }
  const all = { before: { start: 0, end: before.length }, after: { start: 0, end: after.length } };
  const edits = findEdits(before, after, { maxEditLength: MAX_EDITED_LINES }) ?? [all];
  const lines: ComparedLine[] = [];
  let [atLeft, atRight] = [0, 0];

  function addContextUpTo(end: number): void {
    for (const text of after.slice(atRight, end)) {
      lines.push({ kind: 'context', text, left: atLeft++, right: atRight++, words: [] });
    }
  }

  for (const edit of edits) {
    addContextUpTo(edit.after.start);
    const removed = before.slice(edit.before.start, edit.before.end);
    const added = after.slice(edit.after.start, edit.after.end);
    const words = changedWords(removed, added);
    removed.forEach((text, at) => {
      lines.push({ kind: 'delete', text, left: atLeft++, right: null, words: words?.[at] ?? [] });
    });
    added.forEach((text, at) => {
      const marked = words?.[removed.length + at] ?? [];
      lines.push({ kind: 'add', text, left: null, right: atRight++, words: marked });
    });
  }
  addContextUpTo(after.length);
  return lines;
}
