import { expect, it } from 'vitest';
import { withAnyAccents, withoutAccents } from './accents.ts';

const finds = (typed, text) => new RegExp(withAnyAccents(typed), 'iu').test(text);

it.each([
  ['selection', 'Sélection'],
  ['SÉLECTION', 'se\u0301lection'],
  ['strasse', 'Straße'],
  ['œuvre', 'oeuvre'],
  ['lodz', 'ŁÓDŹ'],
  ['tieng viet', 'Tiếng Việt'],
  ['istanbul', 'İstanbul'],
  ['отчет', 'Отчёт'],
  ['a.b(c', 'A.B(Ç'],
])('%s finds %s', (typed, text) => {
  expect(finds(typed, text)).toBe(true);
  expect(withoutAccents(typed)).toBe(withoutAccents(text));
});

it('finds no other letter', () => {
  expect([finds('a.b', 'axb'), finds('かき', 'がき'), finds('e', 'à')]).toEqual([
    false,
    false,
    false,
  ]);
});
