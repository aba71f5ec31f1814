import { describe, expect, it } from 'vitest';
import { placeOf, withPresented } from './stops.ts';

describe('a stop', () => {
  const file = { depotFile: '//a/main/new.ts', fromFile: '//a/main/old.ts' };
  const left = { side: 'left', first: 3, last: 5 };

  it('on the left of two versions is in the earlier one, and else in the base', () => {
    expect(placeOf({ from: 1, to: 2 }, file, left)).toEqual({
      version: 1,
      file: file.fromFile,
      startLine: 3,
      line: 5,
    });
    expect(placeOf({ to: 2 }, file, left)).toEqual({
      version: 2,
      file: file.depotFile,
      side: 'left',
      line: 3,
    });
  });

  it('of a presentation is corrected by a selection that overlaps it', () => {
    const at = (startLine, line) => ({ file: 'a', version: 1, startLine, line });
    const stops = [at(1, 2), at(1, 6), at(9, 9), at(1, 2)].reduce(withPresented, []);
    expect(stops).toEqual([at(1, 6), at(9, 9), at(1, 2)]);
  });
});
