// `npm run bench -- [suite…] [--runs 5]` prints a table, and fails if a goal is missed.
import { readdir } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { COLUMNS, cellsOf, isMet, type Suite } from './figures.ts';

const folder = new URL('suites/', import.meta.url);
const known = (await readdir(folder)).map((file) => file.replace(/\.ts$/, ''));
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string', default: '5' } },
});

function refuse(reason: string): never {
  console.error(reason);
  process.exit(2);
}

function printRow(cells: string[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

const runs = Number(values.runs);
if (!Number.isInteger(runs) || runs < 1) refuse(`--runs takes a count, not "${values.runs}".`);
for (const name of positionals) {
  if (!known.includes(name)) refuse(`There is no suite "${name}". There are: ${known.join(', ')}.`);
}

printRow(COLUMNS);
printRow(COLUMNS.map(() => '---'));
for (const name of positionals.length > 0 ? positionals : known) {
  const { suite }: { suite: Suite } = await import(new URL(`${name}.ts`, folder).href);
  for await (const figure of suite(runs)) {
    printRow(cellsOf(figure));
    if (!isMet(figure)) process.exitCode = 1;
  }
}
