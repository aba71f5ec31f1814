import { expect, it } from 'vitest';
import { replaceLines, suggestionIn, writeSuggestion } from './suggestions.ts';

it.each([
  ['```suggestion\n```', []],
  ['```suggestion\n\n```', ['']],
  ['~~~ suggestion\n\ta\n~~~~', ['\ta']],
  ['  ```suggestion\n    a\n  ```', ['  a']],
  ['```suggestion\nnever closed', undefined],
  ['````md\n```suggestion\nquoted\n```\n````', undefined],
])('reads %j', (body, lines) => {
  expect(suggestionIn(body)?.lines).toEqual(lines);
});

it('writes lines that hold a fence so that they read back', () => {
  const parts = { before: 'Try:', lines: ['```sh', 'ls', '```'], after: 'Thanks' };
  expect(suggestionIn(writeSuggestion(parts))).toEqual(parts);
});

it('adds no final newline by deleting the last line', () => {
  expect(replaceLines('a\r\nb', [{ start: 1, end: 2, lines: [] }])).toBe('a');
});
