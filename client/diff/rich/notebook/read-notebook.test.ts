import { expect, it } from 'vitest';
import { readNotebook } from './read-notebook.ts';

it.each([
  [['at line 1'], ['lost', 'at line 1']],
  [['ValueError: lost'], ['ValueError: lost']],
])("draws an error's message once, beside the traceback %j", (traceback, drawn) => {
  const outputs = [{ output_type: 'error', ename: 'ValueError', evalue: 'lost', traceback }];
  const { cells } = readNotebook(
    JSON.stringify({ cells: [{ cell_type: 'code', source: '', outputs }] }),
  );
  expect(cells[0].outputs.map(({ value }) => value)).toEqual(drawn);
});
