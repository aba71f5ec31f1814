import { expect, it } from 'vitest';
import { toCsv } from './csv.ts';

const cell = (value) => toCsv([[value]]).slice(1, -2);

it.each(['=1+1', '+1', '-1', '@sum', '\t1', ' =1', '＝1', '007', '1e5', '3/4', 'TRUE', 'March 5'])(
  'keeps a spreadsheet from reading %j as anything but text',
  (text) => expect(cell(text)).toBe(`"'${text}"`),
);

it('leaves plain text, numbers and moments alone', () => {
  const row = ['Say "hi", 蜂', 'Marching on', -1.5, null, { moment: '2026-03-01' }];
  expect(toCsv([row])).toBe('\uFEFF"Say ""hi"", 蜂","Marching on",-1.5,,2026-03-01\r\n');
});

it('guards a formula that another list separator would set free', () => {
  expect(cell('a;=1')).toBe(`"a;'=1"`);
});
