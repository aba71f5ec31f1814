import { applyPatch, diffArrays } from 'diff';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { splitLines } from './diff-lines.ts';
import { hunksOf } from './hunks.ts';

function diffOf(left, right) {
  const edits = [];
  let [before, after] = [0, 0];
  for (const { added, removed, count } of diffArrays(splitLines(left), splitLines(right))) {
    const starts = { before: { start: before, end: before }, after: { start: after, end: after } };
    if (!added) before += count;
    if (!removed) after += count;
    if (!added && !removed) continue;
    const last = edits.at(-1);
    const goesOn =
      last?.before.end === starts.before.start && last.after.end === starts.after.start;
    if (!goesOn) edits.push(starts);
    edits.at(-1).before.end = before;
    edits.at(-1).after.end = after;
  }
  return { left: { format: 'text', text: left }, right: { format: 'text', text: right }, edits };
}

describe('hunks', () => {
  it('stand apart unless their context touches', () => {
    const diff = diffOf('a\nb\nc\nd\ne\n', 'A\nb\nc\nd\n');
    expect(hunksOf(diff, 1)).toEqual([
      '@@ -1,2 +1,2 @@\n-a\n+A\n b\n',
      '@@ -4,2 +4,1 @@\n d\n-e\n',
    ]);
    expect(hunksOf(diff, 2)).toHaveLength(1);
  });

  it('turn the left side into the right, when another program applies them', () => {
    const text = fc.string({ unit: fc.constantFrom('a\n', 'b\n', 'c\n', 'd'), maxLength: 30 });
    fc.assert(
      fc.property(text, text, fc.integer({ min: 1, max: 3 }), (left, right, context) => {
        expect(applyPatch(left, hunksOf(diffOf(left, right), context).join(''))).toBe(right);
      }),
      { seed: 2026 },
    );
  });
});
