import { describe, expect, it } from 'vitest';
import { changedWords } from './words.ts';

function highlighted(removed, added) {
  const lines = [...removed, ...added];
  return changedWords(removed, added)?.map((ranges, index) =>
    ranges.map(({ start, end }) => lines[index].slice(start, end)),
  );
}

describe('word highlights', () => {
  it('mark what changed, also after an inserted line', () => {
    expect(highlighted(['const total = a + b;'], ['log();', 'const total = a + c;'])).toEqual([
      ['b'],
      ['log();'],
      ['c'],
    ]);
  });

  it.each([
    ['\u{1F600}', '\u{1F601}'],
    ['\u{1F469}\u200D\u{1F4BB}', '\u{1F469}\u200D\u{1F52C}'],
    ['cafe\u0301s', 'cafe\u0300s'],
  ])('keep %s whole', (before, after) => {
    expect(highlighted([`the same start ${before}`], [`the same start ${after}`])).toEqual([
      [before],
      [after],
    ]);
  });

  it('are left out where a line was rewritten', () => {
    expect(highlighted(['return first;'], ['throw new Error(reason);'])).toBeUndefined();
  });
});
