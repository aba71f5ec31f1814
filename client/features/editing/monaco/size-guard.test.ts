import { expect, it } from 'vitest';
import * as Y from 'yjs';
import { refusalOf } from './size-guard.ts';

const LIMIT = 10;

function isRefused(text: string, result: string, format = {}) {
  const before = new Y.Doc().getText();
  before.insert(0, text);
  const original = { encoding: 'UTF-8', bom: false, endings: 'LF', ...format };
  return refusalOf({ inserted: result, before, after: () => result }, original, LIMIT) !== null;
}

it.each([
  ['0123456789', {}],
  ['あいうx', {}],
  ['0123456', { bom: true }],
  ['012\n456\n', { endings: 'CRLF' }],
  ['0123', { encoding: 'UTF-16LE', bom: true }],
  ['éééééééééé', { encoding: 'Latin-1' }],
])('%j fills a file that is saved as %j, and one more character is refused', (full, format) => {
  expect([isRefused('', full, format), isRefused('', `${full}x`, format)]).toEqual([false, true]);
});

it('a text that is past the limit can shrink, but not grow', () => {
  const long = 'x'.repeat(20);
  expect([isRefused(long, long.slice(1)), isRefused(long, `${long}x`)]).toEqual([false, true]);
});
