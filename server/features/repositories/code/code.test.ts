import iconv from 'iconv-lite';
import { beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { sharedServer } from '../../../testing/test-server.ts';

const world = sharedServer();
const scene = {};
const JAPANESE = 'sjis: これは日本語のコメントです。ログイン画面の不具合を修正します。';

beforeAll(async () => {
  const { depot, tree } = await world.newDepot({
    'lib/pay.py': 'def charge(a):\n    return a\n\ndef refund():\n    pass\n',
    'app/shop.py':
      'from lib.pay import charge, refund\n\ndef buy():\n    charge(1)\n    charge(2)\n',
    'app/pay.go': 'package app\nfunc charge() {}\n',
    'notes: a.txt': 'We charge.\r\nÜber Charges\n',
    'min.js': `${'x;'.repeat(5000)}needle${';x'.repeat(5000)}\n`,
    'slow.txt': `${'a'.repeat(200)}!b\n`,
    'old.txt': iconv.encode(`${JAPANESE}\n`, 'shift_jis'),
    'a.bin': Buffer.from('charge\0'),
  });
  const branches = [{ name: 'Main', paths: `//${depot}/main/secret/...` }];
  await world.admin.post('projects', {
    name: 'Hush',
    private: true,
    members: ['author'],
    branches,
  });
  await tree.propose('Private', { 'secret/plan.py': 'def hush(): pass\n' });
  const hidden = await tree.git('rev-parse', 'HEAD');
  await tree.git('checkout', '--detach', 'origin/main');
  await tree.commit('Currency', {
    'lib/pay.py': 'def charge(a, unit):\n    return a\n\ndef tax():\n    pass\n',
  });
  const review = await tree.propose('Use it', {
    'app/shop.py':
      'from lib.pay import charge, refund\n\ndef buy():\n    charge(1, 0)\n    charge(2)\n',
  });
  Object.assign(scene, {
    depot,
    tree,
    hidden,
    review,
    commit: await tree.git('rev-parse', 'HEAD'),
  });
});

const url = (call, query) => `depots/${scene.depot}/${call}?${new URLSearchParams(query)}`;
const ask = (call, query) => world.reviewer.get(url(call, query));
const places = (found) => found.map(({ path, line }) => `${path}:${line}`);

describe('a search', () => {
  it.each([
    [{ q: 'charge' }, ['-F', 'charge']],
    [{ q: 'charge(' }, ['-F', 'charge(']],
    [{ q: 'CHARGE', ignoreCase: 1, word: 1 }, ['-iw', 'CHARGE']],
    [{ q: '^ +charge\\([0-9]\\)$', regex: 1 }, ['-E', '^ +charge\\([0-9]\\)$']],
    [{ q: 'charge', path: '/app, !*.go' }, ['charge', '--', 'app/shop.py']],
    [{ q: 'charge', language: 'python' }, ['charge', '--', '*.py']],
    [{ q: 'charge', language: 'Go', path: 'app' }, ['charge', '--', '*.go']],
  ])('equals git grep for %o', async (query, args) => {
    const { matches, note } = await ask('grep', { ...query, rev: scene.commit });
    const lines = matches.map(({ path, line, text }) => `${path}:${line}:${text}`);
    const expected = await scene.tree.git('grep', '-nI', ...args);
    expect([lines, note]).toEqual([expected.trim().split(/\r?\n/), null]);
  });

  it('marks what it found, in any script, code page or length of line', async () => {
    async function first(query) {
      const [{ text, ranges }] = (await ask('grep', query)).matches;
      return { text, found: ranges.map(({ start, end }) => text.slice(start, end)) };
    }
    expect((await first({ q: 'über', ignoreCase: 1 })).found).toEqual(['Über']);
    expect((await first({ q: 'sjis' })).text).toBe(JAPANESE);
    expect(await first({ q: 'ne+dle', regex: 1 })).toMatchObject({
      text: expect.stringMatching(/^.{1000}$/),
      found: ['needle'],
    });
  });

  it('says when a budget stopped it', async () => {
    expect(await ask('grep', { q: 'charge', max: 2 })).toMatchObject({
      matches: { length: 2 },
      stopped: 'count',
    });
    const costly = await ask('grep', { q: '^(a|aa)+b', regex: 1 });
    expect([costly.stopped, costly.note]).toEqual(['time', expect.stringContaining('too long')]);
    const search = { commit: scene.commit, pattern: 'a', max: 9, signal: AbortSignal.abort() };
    const { browser } = world.app.depots.open(scene.depot);
    expect(await browser.grep(search)).toEqual({ items: [], stopped: 'time' });
  });

  it('names what is wrong with its input', async () => {
    async function refusal(query) {
      const { status, text } = await world.reviewer.send('GET', url('grep', query));
      return `${status} ${text}`;
    }
    expect(await refusal({ q: 'a(', regex: 1 })).toMatch(/^400.*not a regular expression/);
    expect(await refusal({ q: 'a\nb' })).toMatch(/^400/);
    expect(await refusal({ q: 'a', language: 'Klingon' })).toMatch(/^400.*one of/);
    expect(await refusal({ q: 'a', rev: '--all' })).toMatch(/^404/);
    expect((await ask('grep', { q: '--help', path: '../x,:(bad)' })).matches).toEqual([]);
  });

  it("serves Swarm's fileContent", async () => {
    const { fileContent } = await world.reviewer.get('search?term=we+CHARGE&context=fileContent');
    expect(fileContent).toMatchObject({
      filesCount: 1,
      results: [{ depotFile: `//${scene.depot}/main/notes: a.txt`, line: 1, text: 'We charge.' }],
    });
  });
});

describe('a name', () => {
  it('has the definitions of its own language, and the nearest references first', async () => {
    const { definitions, references } = await ask('symbols', {
      name: 'charge',
      path: 'app/shop.py',
    });
    expect(definitions).toMatchObject([
      { path: 'lib/pay.py', opening: 'def charge(a):\n    return a' },
    ]);
    expect(places(references)).toEqual([
      'app/shop.py:1',
      'app/shop.py:4',
      'app/shop.py:5',
      'notes: a.txt:1',
    ]);
    expect((await ask('symbols', { name: 'charge' })).definitions).toHaveLength(2);
  });

  it('is found on both sides of a version, for the cost of its changed files', async () => {
    const run = vi.spyOn(world.app.syntax, 'run');
    onTestFinished(() => run.mockRestore());
    const defined = async (name, rev) => places((await ask('symbols', { name, rev })).definitions);
    expect(await defined('tax', scene.commit.slice(0, 8))).toEqual(['lib/pay.py:4']);
    const indexed = run.mock.calls.flatMap(([, job, { files }]) =>
      job === 'indexFiles' ? files : [],
    );
    expect(new Set(indexed.map(({ path }) => path))).toEqual(
      new Set(['app/shop.py', 'lib/pay.py']),
    );
    expect(await defined('refund', `${scene.commit}^`)).toEqual([]);
    expect(await defined('refund', 'main')).toEqual(['lib/pay.py:4']);
  });

  it('is found before a large depot is indexed, and beside a file that hangs the parser', async () => {
    const many = Array.from({ length: 120 }, (_, n) => [`${n}.py`, `def f${n}(): f${n + 1}()\n`]);
    const { depot } = await world.newDepot({ ...Object.fromEntries(many), 'hang.py': 'f7()\n' });
    const { syntax } = world.app;
    const real = syntax.run.bind(syntax);
    const hangs = ({ path, isUnparsable }) => path === 'hang.py' && !isUnparsable;
    const run = vi
      .spyOn(syntax, 'run')
      .mockImplementation(async (ctx, job, input) =>
        input.files.some(hangs) ? { skipped: 'time' } : real(ctx, job, input),
      );
    onTestFinished(() => run.mockRestore());
    const found = await world.author.get(`depots/${depot}/symbols?name=f7`);
    expect([places(found.definitions), places(found.references), found.stopped]).toEqual([
      ['7.py:1'],
      ['6.py:1', 'hang.py:1'],
      'unparsed',
    ]);
  });
});

it('an outline lists the callers that the review did not touch', async () => {
  const { files } = await world.reviewer.get(`reviews/${scene.review}/outline`);
  const rows = files.flatMap(({ symbols }) => symbols);
  expect(
    rows.map(({ action, name, callers, isPartial }) => [action, name, places(callers), isPartial]),
  ).toEqual([
    ['edit', 'buy', [], false],
    ['edit', 'charge', ['app/shop.py:5'], false],
    ['delete', 'refund', ['app/shop.py:1'], false],
    ['add', 'tax', [], false],
  ]);
});

it("blame names the review of a line, from any of a version's commits", async () => {
  const { runs, changes } = await ask('blame', { path: 'lib/pay.py', rev: scene.commit });
  const reviewOf = (run) => changes.find(({ change }) => change === run.change).review;
  expect(runs.map(reviewOf)).toEqual([scene.review, null, scene.review, null]);
});

it.each(['grep', 'symbols', 'source', 'blame'])(
  '%s takes a private commit for a missing one',
  async (call) => {
    const at = (rev) => url(call, { q: 'hush', name: 'hush', path: 'secret/plan.py', rev });
    expect(JSON.stringify(await world.author.get(at(scene.hidden)))).toMatch(/hush|Private/);
    for (const rev of [
      scene.hidden,
      scene.hidden.slice(0, 8),
      `${scene.hidden}^`,
      '1'.repeat(40),
    ]) {
      const refusal = await world.reviewer.refusal('GET', at(rev));
      expect(refusal).toBe(`404 The depot ${scene.depot} has no branch, tag or commit ${rev}.`);
    }
  },
);
