import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { textsNamedIn } from './first-texts.ts';

it('keeps the texts that code names, whole or by their start, in all their forms', () => {
  const named = {
    product: 'Waggle',
    diff: { count_one: '1', count_other: 'n', moved: { left: 'L', left_elsewhere: 'E' } },
    review: { moves: { 'approved:commit': 'Commit' } },
  };
  const all = { ...named, diff: { ...named.diff, other: 'No' }, wall: { title: 'No' } };
  const code =
    // biome-ignore lint/suspicious/noTemplateCurlyInString: it is code
    't("product"),t(`diff.count`),t(`diff.moved.${a}`),t(b?"review.moves.approved:commit":"wall")';
  expect(textsNamedIn(code, all)).toEqual(named);
});

it('can tell every key of the app, since only later chunks start one with a variable', () => {
  const client = join(import.meta.dirname, '../../client');
  const hidden = readdirSync(client, { recursive: true, encoding: 'utf8' })
    .filter((path) => /\.tsx?$/.test(path))
    .filter((path) => /\bt\(\s*`\$\{/.test(readFileSync(join(client, path), 'utf8')));
  expect(hidden.sort()).toEqual([
    'features/automation/ShareableForm.tsx',
    'features/automation/ShareablePage.tsx',
  ]);
});
