import { describe, expect, it } from 'vitest';
import { findMoves } from './find-moves.ts';

const KINDS = { '+': 'add', '-': 'delete', ' ': 'context' };

/** Diff lines from lines with diff prefixes. */
function parse(...texts) {
  let [left, right, edit] = [0, 0, 0];
  return texts.map((text) => {
    const kind = KINDS[text[0]];
    if (kind === 'context') edit += 1;
    return {
      kind,
      text: text.slice(1),
      edit,
      left: kind === 'add' ? null : ++left,
      right: kind === 'delete' ? null : ++right,
    };
  });
}

function movesIn(files) {
  return [...findMoves(new Map(Object.entries(files)))].flatMap(([name, moves]) =>
    [...moves].map(([index, { file, line }]) => `${name}[${index}] ${file}:${line}`).sort(),
  );
}

const FIRST = 'const total = sumOfAll(values);';
const SECOND = 'return total / values.length;';

describe('a moved block', () => {
  it('is linked at both ends, across files and depths', () => {
    const a = parse(' keep', `-${FIRST}`, '-}');
    const b = parse(`+  ${FIRST}`, '+  }');
    expect(movesIn({ a, b })).toEqual(['a[1] b:1', 'a[2] b:2', 'b[0] a:2', 'b[1] a:3']);
  });

  it('leaves a line that was edited on the way unmarked', () => {
    const a = parse(`-${FIRST}`, '-old', `-${SECOND}`, ' keep', `+${FIRST}`, '+new', `+${SECOND}`);
    expect(movesIn({ a })).toEqual(['a[0] a:2', 'a[2] a:4', 'a[4] a:1', 'a[6] a:3']);
  });

  it.each([
    ['indented in place', [`-${FIRST}`, `+  ${FIRST}`]],
    ['too short to tell', ['-return;', ' keep', '+return;']],
    ['removed twice', [`-${FIRST}`, ' keep', `-${FIRST}`, ' keep', `+${FIRST}`]],
  ])('is not a line %s', (_name, texts) => {
    expect(movesIn({ a: parse(...texts) })).toEqual([]);
  });
});
