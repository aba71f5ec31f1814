import { expect, it } from 'vitest';
import { hiddenIn } from './hidden-characters.ts';

it('marks every default-ignorable character inside a name', () => {
  const all = Array.from({ length: 0xe1000 }, (_, code) => String.fromCodePoint(code));
  const ignorable = all.filter((one) => /[\p{Default_Ignorable_Code_Point}\uFFF9]/u.test(one));
  expect(ignorable.filter((one) => !hiddenIn(`is${one}Admin`).has(2))).toEqual([]);
});

it.each([
  '👩🏽\u200D💻 ❤\uFE0F\u200D🔥 1\uFE0F\u20E3',
  '🏴\u{E0067}\u{E0062}\u{E0073}\u{E0063}\u{E0074}\u{E007F}',
  'می\u200Cخواهم',
  'क्\u200Dष ന്\u200D.',
  '葛\u{E0100}\tcity',
])('leaves %s as it is', (text) => {
  expect(hiddenIn(text).size).toBe(0);
});

it('marks what only borrows such a place', () => {
  expect([...hiddenIn('ی\u200C\u200C')]).toEqual([2]);
  expect([...hiddenIn('ی\u200Dadmin')]).toEqual([1]);
  expect([...hiddenIn('❤\uFE0F\uFE0F\u{E0101}')]).toEqual([2, 3]);
});
