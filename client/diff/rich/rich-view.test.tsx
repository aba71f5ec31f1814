// @vitest-environment happy-dom
import { cleanup, fireEvent, render, screen } from '@testing-library/react';
import fc from 'fast-check';
import { Fragment } from 'react';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { splitLines } from '../../../models/rules/repositories/diffs/diff-lines.ts';
import { editsBetween } from '../../../server/threads/index.ts';
import { Providers } from '../../app/Providers.tsx';
import { startStores } from '../../testing/start.ts';
import { DiffStore } from '../state/diff-store.ts';
import { LoadedDiff } from '../state/loaded-diff.ts';
import { startBudget } from './common/budget.ts';
import { richViewOf } from './rich-view.tsx';

beforeEach(() => startStores({ config: { url: 'http://waggle.test' } }));
afterEach(cleanup);

function viewOf(path, before, after, { budget = 60_000, ...more } = {}) {
  const [left, right] = [before, after].map((text) => ({ format: 'text', text }));
  const edits = editsBetween(splitLines(before), splitLines(after));
  const loaded = new LoadedDiff({ left, right, edits, ...more }, path);
  const file = { path, depotFile: `//app/main/${path}`, anchor: 'a' };
  return { file, loaded, view: richViewOf(file, loaded, startBudget(budget)) };
}

const INPUTS = { byLine: new Map(), whole: false, opened: [], sideways: true };

function draw(path, before, after) {
  cleanup();
  const { file, view } = viewOf(path, before, after);
  expect(view.refusal).toBeUndefined();
  const startComment = vi.fn();
  const actions = { store: new DiffStore({ files: [file] }), startComment, change: 7 };
  const rows = view
    .bodies(INPUTS)
    .map((body) => <Fragment key={body.nth}>{body.draw(actions, () => null)}</Fragment>);
  const { container } = render(rows, { wrapper: Providers });
  const texts = (selector) =>
    [...container.querySelectorAll(selector)].map((one) => one.textContent);
  return { container, texts, startComment, text: container.textContent };
}

function openAll() {
  for (const one of screen.queryAllByRole('button', { expanded: false })) fireEvent.click(one);
}

describe('Markdown', () => {
  it('marks the changed words, folds the rest, and comments on the lines of a block', () => {
    const start = '# Bees\n\nOne\n\nTwo\n\n';
    const { texts, text, startComment } = draw(
      'a.md',
      `${start}Hives hold **many** bees in summer.\n`,
      `${start}Hives hold **many**\nwasps in summer.\n`,
    );
    expect(texts('mark')).toEqual(['bees', 'wasps']);
    expect(text).toContain('Show 2 unchanged blocks');
    expect(text).not.toMatch(/source|markup/);
    fireEvent.click(screen.getByLabelText('Comment on lines 7 to 8'));
    expect(startComment.mock.calls[0].slice(1).map(({ right }) => right)).toEqual([8, 7]);
  });

  it.each([
    ['a link target', 'See [the docs](http://a.test/OLD) now'],
    ['a title', 'See [the docs](a "OLD") now'],
    ['a definition', 'See [docs] now\n\n[docs]: http://a.test/OLD'],
    ['a reference', 'See [docs][OLD] now\n\n[OLD]: a\n[NEW]: b'],
    ['a picture', 'See ![a](OLD.png) now'],
    ['a comment', 'See <!-- OLD --> it now'],
    ['a block comment', '<!--\n\nOLD\n\n-->\n\nnow'],
    ['a script', 'See <script>OLD</script> it now'],
    ['closed details', '<details>OLD\n</details> now'],
    ['front matter', '---\ndraft: OLD\n---\nnow'],
    ['a footnote', 'now\n\n[^unused]: OLD'],
    ["a fence's options", '```js OLD\nSee it now\n```'],
    ['a cell beyond the header', '| a |\n| - |\n| now | OLD |'],
  ])('shows %s, also beside a changed word', (_name, before) => {
    const after = before.replace('OLD', 'NEW');
    for (const changed of [after, after.replace('now', 'today')]) {
      expect(draw('a.md', before, changed).texts('samp').join()).toMatch(/OLD.*NEW/);
    }
    expect(draw('a.md', '', after).texts('samp').join()).toContain('NEW');
  });

  it.each([
    ['- [ ] a', '- [x] a', '- [x] a'],
    ['# a b', '## a b', '## a b'],
    ['a b c', 'a *b* d', 'The markup changed too'],
    ['a b c', 'a b\u200B d', 'U+200B'],
    ['a\n\nb\n\nc d\n', 'a\n\n\nb\n\nc e\n', '1 more changed line shows only in the source'],
    ['a b\n', 'a c', 'no longer ends in a newline'],
  ])('tells %j from %j', (before, after, sign) => {
    expect(draw('a.md', before, after).text).toContain(sign);
  });

  it('loads no outside picture, runs nothing, and finds its own pictures in the change', () => {
    const added =
      '![a](http://b.test/c.png) ![d](../e.png) <img src=x onerror=f()> [g](javascript:h())';
    const { container, text } = draw('docs/a.md', '', added);
    expect([...container.querySelectorAll('img')].map((one) => one.getAttribute('src'))).toEqual([
      '/view/app/main/e.png?v=@=7',
      '/view/app/main/docs/x?v=@=7',
    ]);
    expect(container.querySelector('[onerror], [href^=javascript]')).toBeNull();
    expect(text).toContain('b.test');
  });
});

describe('a table', () => {
  it('marks changed cells, and pairs rows around an added one', () => {
    const { texts } = draw(
      'a.csv',
      'hive;kg;site\nnorth;41,5;hill\nsouth;30;lake\n',
      'hive;kg;site\neast;1;town\nnorth;42,5;hill\nsouth;30;lake\n',
    );
    expect([texts('del'), texts('ins')]).toEqual([['41,5'], ['42,5']]);
    expect(texts('[data-change=add]')).toEqual(['east1town']);
  });

  it('follows columns that were added, renamed and moved', () => {
    const before = 'hive,kg,site\nnorth,41,hill\n';
    expect(draw('a.csv', before, 'hive,age,kg,site\nnorth,2,41,hill\n').texts('del, ins')).toEqual([
      'age',
      '2',
    ]);
    expect(draw('a.csv', before, 'hive,mass,site\nnorth,41,hill\n').texts('del, ins')).toEqual([
      'kg',
      'mass',
    ]);
    const moved = draw('a.csv', before, 'hive,site,kg\nnorth,hill,41\n');
    expect(moved.texts('del, ins')).toEqual([]);
    expect(moved.text).toContain('another order');
  });

  it('counts or shows changed quoting and separators', () => {
    expect(draw('a.csv', 'a,b\nc,d\ne,f\n', 'a,b\nc,d\n"e",f\n').text).toContain(
      '1 of them written differently',
    );
    expect(draw('a.csv', 'a,b,c\nd,e,f\n', 'a,b,c\nd,"e","g"\n').texts('ins')).toEqual([
      '"e"',
      '"g"',
    ]);
    expect(draw('a.csv', 'a,b\nc,d\n', 'a;b\nc;d\n').text).toContain('from a comma to a semicolon');
  });

  it('keeps a change in the last of many columns in sight', () => {
    const row = (name) => Array.from({ length: 40 }, (_, at) => name + at).join();
    const before = `${row('h')}\n${row('a')}\n`;
    const { texts, text } = draw('a.csv', before, before.replace('a39', 'new'));
    expect(texts('ins')).toEqual(['new']);
    expect(text).toContain('37 unchanged cells');
  });
});

const code = (source, outputs = [], count = 1) => ({
  cell_type: 'code',
  execution_count: count,
  metadata: {},
  outputs,
  source: splitLines(source),
});
const display = (data) => ({ output_type: 'display_data', data, metadata: {} });
const notebook = (cells, metadata = {}) =>
  `${JSON.stringify({ cells, metadata, nbformat: 4 }, null, 1)}\n`;

describe('a notebook', () => {
  it('shows changed code and pictures, and counts the cells that only ran again', () => {
    const after = notebook([
      code('a = 1', [], 5),
      code('b = 2\nplot(b, 9)', [display({ 'image/png': 'BBBB' })], 6),
    ]);
    const { container, texts, text, startComment } = draw(
      'a.ipynb',
      notebook([code('a = 1'), code('b = 2\nplot(b)', [display({ 'image/png': 'AAAA\n' })], 2)]),
      after,
    );
    expect(texts('samp')).toEqual(['b = 2', 'plot(b)', 'plot(b, 9)']);
    expect([...container.querySelectorAll('img')].map(({ src }) => src)).toEqual([
      'data:image/png;base64,AAAA',
      'data:image/png;base64,BBBB',
    ]);
    expect(text).toContain('Show 1 cell with another execution count or metadata');
    const line = after.split('\n').findIndex((one) => one.includes('plot')) + 1;
    fireEvent.click(screen.getByLabelText(`Comment on added line ${line}`));
    expect(startComment.mock.calls[0][1].text).toContain('plot(b, 9)');
  });

  it.each([
    [
      'HTML',
      (word) => notebook([code('a', [display({ 'text/html': `<script>${word}</script>` })])]),
    ],
    [
      'an SVG',
      (word) => notebook([code('a', [display({ 'image/svg+xml': `<svg>${word}</svg>` })])]),
    ],
    ['JSON', (word) => notebook([code('a', [display({ 'application/json': { word } })])])],
    ['an error', (word) => notebook([code('a', [{ traceback: ['\u001B[0;31mOh', word] }])])],
    ['an unknown output', (word) => notebook([code('a', [{ word }])])],
    [
      "a cell's metadata",
      (word) => notebook([{ ...code(`a b ${word.length}${word[0]}`), metadata: { word } }]),
    ],
    ['its own metadata', (word) => notebook([code('a')], { word })],
    ['a link', (word) => notebook([{ cell_type: 'markdown', source: `[a b](${word})` }])],
    ['a cell on one line', (word) => JSON.stringify({ cells: [code('a'), code(`b(${word})`)] })],
  ])('leads to a change in %s, as text', (_name, holding) => {
    const { container, texts } = draw('a.ipynb', holding('OLD'), holding('NEW'));
    openAll();
    expect(texts('samp').join()).toMatch(/OLD.*NEW/);
    expect(container.querySelector('script, iframe')).toBeNull();
  });
});

it.each([
  ['a.csv', 'a,b\n"c,d\n', 'a quoted cell on line 2'],
  ['a.csv', `${','.repeat(600)}a`, 'too many columns'],
  ['a.md', 'a'.repeat(200_000), 'too large'],
  ['a.md', '>'.repeat(3000), 'too long'],
  ['a.md', 'a\rb', 'lone CR'],
  ['a.ipynb', '{\n<<<<<<< ours\n}', 'not valid on line 2'],
  ['a.ipynb', '{"cells": [],\n"cells": []}', 'repeated on line 2'],
  ['a.ipynb', '{"worksheets": []}', 'version 4'],
  ['a.ipynb', '['.repeat(100_000), 'could not be read'],
])('%s falls back to its source, and says why (%#)', (path, text, why) => {
  expect(viewOf(path, '', text).view.refusal).toContain(why);
});

it('falls back when time runs out, across a rebase, and when nothing drawn differs', () => {
  expect(viewOf('a.csv', 'a', 'b', { budget: -1 }).view.refusal).toContain('too long');
  expect(viewOf('a.md', 'a', 'b', { rebased: [0] }).view.refusal).toContain('rebase');
  expect(viewOf('a.md', 'a\n', 'a\r\n').view.refusal).toContain('nothing changed');
});

it.each([
  [
    'a.md',
    (words) =>
      words
        .map((word, at) => `${['# ', '- ', '', '> '][word % 4]}w${word} x${at % 2}\n`)
        .join('\n'),
  ],
  ['a.csv', (words) => `k,v\n${words.map((word) => `w${word},${word % 3}\n`).join('')}`],
  ['a.ipynb', (words) => notebook(words.map((word) => code(`x\nw${word}`)))],
])('in %s, every line has one row, and whatever came or went is drawn', (path, write) => {
  const words = fc.array(fc.nat(9), { minLength: 1, maxLength: 8 });
  const property = fc.property(words, words, (before, after) => {
    fc.pre(write(before) !== write(after));
    const { view, loaded } = viewOf(path, write(before), write(after));
    const owned = view.bodies({ ...INPUTS, whole: true }).flatMap((body) => body.owned);
    expect(owned.toSorted((a, b) => a - b)).toEqual([...loaded.lines.keys()]);
    const ranks = view.stops(false).map(view.rankOf);
    expect(ranks).toEqual([...new Set(ranks)].sort((a, b) => a - b));

    const { texts } = draw(path, write(before), write(after));
    for (const [own, other, selector] of [
      [before, after, 'del, [data-change=delete]'],
      [after, before, 'ins, [data-change=add]'],
    ]) {
      for (const word of own.filter((one) => !other.includes(one))) {
        expect(texts(selector).join()).toContain(`w${word}`);
      }
    }
  });
  fc.assert(property, { seed: 22, numRuns: 30 });
});
