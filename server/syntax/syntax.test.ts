import { pino } from 'pino';
import { afterAll, expect, it } from 'vitest';
import { MAX_PARSED_BYTES } from './budget.ts';
import { withTree } from './parse.ts';
import { Syntax } from './syntax.ts';

const syntax = new Syntax(pino({ enabled: false }));
afterAll(() => syntax.stop());

const ctx = { actor: { id: 'ann' } };
const rootOf = (path, content, budget) =>
  withTree({ path, content }, ({ tree }) => tree.rootNode.toString(), budget);

it.each('sh c cs h css go java js php py rb rs tsx ts'.split(' '))('parses .%s', async (ending) => {
  expect(await rootOf(`a.${ending}`, '')).toHaveProperty('value');
});

it('says why it skips a file, and starts afresh after one that ran out of time', async () => {
  expect(await rootOf('a.txt', 'a')).toEqual({ skipped: 'language' });
  expect(await rootOf('a.js', Buffer.from('a\0'))).toEqual({ skipped: 'language' });
  expect(await rootOf('a.js', ' '.repeat(MAX_PARSED_BYTES + 1))).toEqual({ skipped: 'size' });
  expect(await rootOf('a.js', 'a(1);'.repeat(10_000), -1)).toEqual({ skipped: 'time' });
  expect(await rootOf('a.js', '1')).toEqual({ value: '(program (expression_statement (number)))' });
});

it('ends a job that overruns, and runs the next in a new thread', async () => {
  const source = { path: 'a.go', content: Buffer.from('func (') };
  expect(await syntax.run(ctx, 'changedSymbols', { left: source, right: source }, 0)).toEqual({
    skipped: 'time',
  });
  expect(await syntax.run(ctx, 'changedSymbols', { left: source, right: source })).toEqual({
    value: [],
  });
});
