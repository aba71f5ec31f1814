import { describe, expect, it } from 'vitest';
import { extendHeld, runsOf, withStacksTogether } from './order.ts';

const row = (id, stack?, position = 0) => ({
  id,
  revision: 1,
  stack: stack && { id: stack, position },
});
const idsOf = (rows) => rows.map(({ id }) => id);
const newestFirst = (a, b) => b.id - a.id;

describe('a list with stacks', () => {
  const rows = [row(9), row(8, 'a', 1), row(7), row(6, 'a', 0), row(5, 'b'), row(4, 'a', 2)];

  it('gathers each stack at its first row, from the bottom up', () => {
    expect(runsOf(withStacksTogether(rows)).map(idsOf)).toEqual([[9], [6, 8, 4], [7], [5]]);
  });

  it('adds the next page below what is being read, even the rest of a stack', () => {
    const held = withStacksTogether(rows.slice(0, 4));
    const extended = extendHeld(held, withStacksTogether(rows), newestFirst);
    expect(idsOf(extended)).toEqual([9, 6, 8, 7, 4, 5]);
  });
});
