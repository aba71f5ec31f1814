import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ambiguitiesIn, parseRange } from './change-range.ts';

const change = (number) => ({ change: number });
const time = (text) => ({ time: Date.parse(`${text}Z`) / 1000 });

describe('a range of changes', () => {
  it.each([
    ['@80', null, change(80)],
    [' 80 ', null, change(80)],
    ['@=80', change(80), change(80)],
    ['@>80', change(81), null],
    ['>=80', change(80), null],
    ['@<80', null, change(79)],
    ['@<=80', null, change(80)],
    ['@80,@90', change(80), change(90)],
    ['80, 90', change(80), change(90)],
    ['@80,@now', change(80), null],
    ['@now', null, null],
    ['@2014/11/30', null, time('2014-11-30T23:59:59')],
    ['@2014/11/30,@now', time('2014-11-30T00:00:00'), null],
    ['@2016/2/29:13:21:40,@90', time('2016-02-29T13:21:40'), change(90)],
    ['@4.18.2', null, { tag: '4.18.2' }],
    ['@v1,@release/2', { tag: 'v1' }, { tag: 'release/2' }],
  ])('reads %s', (text, from, to) => {
    expect(parseRange(text)).toEqual({ from, to });
  });

  it.each([
    '@',
    '@@80',
    '@80,',
    ',@80',
    '@1,@2,@3',
    '@>80,@90',
    '@=tag',
    '@-5',
    '@now,@80',
    '@2014/13/01',
    '@2015/02/29',
    '@2014/11/30:24:00:00',
    '@2014/11',
    '@two words',
    '@v1^',
    '9'.repeat(30),
  ])('refuses %s', (text) => {
    expect(parseRange(text)).toBeNull();
  });

  it.each([
    ['cart@1.2.0', { tag: 'cart@1.2.0' }, undefined],
    ['@shop/cart@2', { tag: '@shop/cart@2' }, undefined],
    ['@a,b', { tag: 'a,b' }, undefined],
    ['2026-03-01', { tag: '2026-03-01' }, 'tag'],
    ['2026-03-02', time('2026-03-02T23:59:59'), undefined],
    ['@2026/03/01', time('2026-03-01T23:59:59'), 'date'],
    ['@80', change(80), 'number'],
    ['@tags/80', { tag: '80' }, undefined],
  ])('reads %s among awkward tags, and says how if there is a doubt', (text, to, takenAs) => {
    const tags = ['cart@1.2.0', '@shop/cart@2', 'a,b', '2026-03-01', '2026/03/01', '80'];
    const isTag = (name) => tags.includes(name);
    expect(parseRange(text, isTag)).toEqual({ from: null, to });
    expect(ambiguitiesIn(text, isTag)[0]?.takenAs).toBe(takenAs);
  });

  it('means the same without its first @', () => {
    const piece = fc.constantFrom('8', '0', ',@', '>', '=', 'now', '2014/11/30', 'v', ':');
    fc.assert(
      fc.property(fc.string({ unit: piece, maxLength: 5 }), (text) => {
        expect(parseRange(text)).toEqual(parseRange(`@${text}`));
      }),
      { seed: 2026 },
    );
  });
});
