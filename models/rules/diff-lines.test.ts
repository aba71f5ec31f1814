import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { diffLines, foldedRanges, splitLines } from './diff-lines.ts';
import { portLine } from './porting.ts';

const SEEDED = { seed: 7, numRuns: 300 };

const line = fc
  .tuple(fc.constantFrom('', 'a', ' b', 'c\rd', '\u2028', '🐝'), fc.constantFrom('\n', '\r\n'))
  .map((parts) => parts.join(''));
const lines = fc.array(line, { maxLength: 9 });

/** A diff built from blocks of kept, removed and added lines. */
const anyDiff = fc.array(fc.tuple(lines, lines, lines), { maxLength: 5 }).map((blocks) => {
  const [before, after, edits] = [[], [], []];
  for (const [kept, removed, added] of blocks) {
    const [left, right] = [before.push(...kept), after.push(...kept)];
    const edit = {
      before: { start: left, end: before.push(...removed) },
      after: { start: right, end: after.push(...added) },
    };
    if (removed.length + added.length > 0) edits.push(edit);
  }
  const side = (all) => ({ format: 'text', text: all.join('') });
  return { left: side(before), right: side(after), edits };
});

describe('the lines of a diff', () => {
  it('end only at LF', () => {
    expect(splitLines('a\rb\fc\u2028d\r\n\ne')).toEqual(['a\rb\fc\u2028d\r\n', '\n', 'e']);
  });

  it('rebuild both files exactly, and are numbered without a gap', () => {
    fc.assert(
      fc.property(anyDiff, (diff) => {
        for (const side of ['left', 'right']) {
          const shown = diffLines(diff).filter((one) => one[side] !== null);
          expect(shown.map(({ text, ending }) => text + ending).join('')).toBe(diff[side].text);
          expect(shown.map((one) => one[side])).toEqual(shown.map((_, index) => index + 1));
        }
      }),
      SEEDED,
    );
  });

  it('are never folded within three lines of a change or a pinned line', () => {
    fc.assert(
      fc.property(anyDiff, fc.nat(40), (diff, pin) => {
        const all = diffLines(diff);
        for (const { start, end } of foldedRanges(all, new Set([pin]), [])) {
          const around = all.slice(Math.max(0, start - 3), end + 3);
          expect(around.filter((one) => one.kind !== 'context' || one === all[pin])).toEqual([]);
        }
      }),
      SEEDED,
    );
  });

  it('are folded everywhere else, until opened', () => {
    const all = Array.from({ length: 30 }, (_, index) => ({
      kind: index === 10 ? 'add' : 'context',
    }));
    expect(foldedRanges(all, new Set(), [{ start: 14, end: 20 }])).toEqual([
      { start: 0, end: 7 },
      { start: 20, end: 30 },
    ]);
  });
});

describe('a ported line', () => {
  it('lands where the diff shows the same line, and nowhere if it was removed', () => {
    fc.assert(
      fc.property(anyDiff, (diff) => {
        for (const { left, right } of diffLines(diff).filter((one) => one.left !== null)) {
          expect(portLine(left, diff.edits)).toBe(right);
        }
      }),
      SEEDED,
    );
  });
});
