import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { diffLines, foldedRanges, pairLines, splitLines, textOn } from './diff-lines.ts';
import { portLine, rebasedEdits } from './porting.ts';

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

/** As with whitespace ignored: lines that no edit covers differ between the sides too. */
const anyLooseDiff = anyDiff.map((diff) => ({
  ...diff,
  left: { format: 'text', text: diff.left.text.replaceAll(' b', '\tb ') },
}));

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

  it('rebuild both files inline and sideways, however the rows are cut by folds', () => {
    fc.assert(
      fc.property(fc.oneof(anyDiff, anyLooseDiff), fc.nat(), (diff, seed) => {
        const all = diffLines(diff);
        const cut = seed % (all.length + 1);
        const pairs = [
          ...pairLines(all, { start: 0, end: cut }),
          ...pairLines(all, { start: cut, end: all.length }),
        ];
        for (const side of ['left', 'right']) {
          const inline = all.filter((one) => one[side] !== null);
          const sideways = pairs.flatMap((pair) => all[pair[side]] ?? []);
          for (const shown of [inline, sideways]) {
            const parts = shown.map((one) => textOn(one, side));
            expect(parts.map(({ text, ending }) => text + ending).join('')).toBe(diff[side].text);
          }
        }
      }),
      SEEDED,
    );
  });

  it("take as many rows sideways as each edit's longer side", () => {
    fc.assert(
      fc.property(anyDiff, (diff) => {
        const all = diffLines(diff);
        const shared = diff.edits.map(({ before, after }) =>
          Math.min(before.end - before.start, after.end - after.start),
        );
        expect(pairLines(all, { start: 0, end: all.length })).toHaveLength(
          shared.reduce((rows, count) => rows - count, all.length),
        );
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

describe('an edit between two versions', () => {
  const edit = (from, to, start, end) => ({
    before: { start: from, end: to },
    after: { start, end },
  });

  it("is the rebase's if the bases differ by it, wherever the author's lines push it", () => {
    const rebase = {
      upstream: [edit(10, 11, 10, 11)],
      earlier: [edit(0, 0, 0, 2)],
      later: [edit(0, 0, 0, 3)],
      between: [edit(2, 2, 2, 3), edit(12, 13, 13, 14)],
    };
    expect(rebasedEdits(rebase)).toEqual([1]);
  });

  it("is the author's if it resolves a conflict", () => {
    const same = [edit(4, 5, 4, 5)];
    expect(rebasedEdits({ upstream: same, earlier: same, later: same, between: same })).toEqual([]);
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
