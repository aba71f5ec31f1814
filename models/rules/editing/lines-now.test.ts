import { expect, it } from 'vitest';
import { editsBetween } from './edited-text.ts';
import { lineAfter } from './lines-now.ts';

it('follows a line between two large pastes', () => {
  const paste = (word) => Array.from({ length: 3000 }, (_, at) => `${word} ${at}`);
  const before = ['one', 'two', 'three'];
  const edits = editsBetween(before, [...paste('top'), 'one', 'two', 'THREE', ...paste('end')]);
  expect([1, 2, 3].map((line) => lineAfter(line, edits))).toEqual([3001, 3002, 3003]);
});
