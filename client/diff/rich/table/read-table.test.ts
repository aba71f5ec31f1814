import { expect, it } from 'vitest';
import { readTable } from './read-table.ts';

const valuesOf = ({ cells }) => cells.map(({ value }) => value);

it.each([
  ['commas', 'hive,kg\nnorth,"41,5"\n'],
  ['semicolons and decimal commas', 'hive;kg\nnorth;41,5\n'],
  ['tabs', 'hive\tkg\nnorth\t41,5'],
  ['bars', 'hive|kg\nnorth|41,5\n'],
  ['quotes and spaces', '"hive", "kg"\r\n"north", "41,5"\r\n'],
  ['lone CRs', 'hive;kg\rnorth;41,5\r'],
  ["Excel's hint", 'sep=;\nhive;kg\nnorth;41,5\n'],
  ['a title', 'Weights, May\n\nhive;kg\nnorth;41,5\n'],
  ['a padded title', 'Weights;\n;\nhive;kg\nnorth;41,5\n'],
])('a table with %s has the same header and cells', (_name, text) => {
  const { header, rows } = readTable(text, ',');
  expect([header, rows.at(-1)].map(valuesOf)).toEqual([
    ['hive', 'kg'],
    ['north', '41,5'],
  ]);
});

it('knows the lines of a row with a line break in a cell', () => {
  const { rows } = readTable('a,b\n"one\r\n""two""",\nc,d\n', ',');
  expect(rows.map((row) => [row.first, row.last, ...valuesOf(row)])).toEqual([
    [1, 1, 'a', 'b'],
    [2, 3, 'one\n"two"', ''],
    [4, 4, 'c', 'd'],
  ]);
});

it('takes a stray quote between tabs for text', () => {
  expect(valuesOf(readTable('a\tb\n"c" d\t5"\n', '\t').rows[1])).toEqual(['"c" d', '5"']);
});
