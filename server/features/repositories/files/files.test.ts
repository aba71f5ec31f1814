import { chmodSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { calls } from '../../../../models/contracts/calls.ts';
import { sharedServer } from '../../../testing/test-server.ts';
import { numbered } from '../../../testing/work-tree.ts';

const world = sharedServer({ files: { max_size: 1000 }, limits: { diff_bytes: 2000 } });

const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
const inUrl = (path) => path.split('/').map(encodeURIComponent).join('/');

async function ask(name, path, options = {}) {
  const data = await world.visitor.get(`${name}?${new URLSearchParams({ path, ...options })}`);
  return calls[`GET /${name}`].reply.parse(data);
}

const browse = async (path, options) => (await ask('browse', path, options)).page;
const names = ({ entries }) => entries.map(({ name, deleted }) => (deleted ? `-${name}` : name));

/** Commits and pushes. Returns the number of the change. */
async function submit(tree, depot, message, files, branch = 'main') {
  await tree.commit(message, files);
  await tree.push(`refs/heads/${branch}`);
  return (await browse(`${depot}/${branch}`)).place.change;
}

describe('a depot with some history', () => {
  const at = {};
  beforeAll(async () => {
    const { depot, tree } = await world.newDepot({
      'src/a.txt': 'one\ntwo\n',
      'src/gone.txt': 'last words\n',
      'old/x.txt': 'x\n',
      turns: 'a file\n',
    });
    const first = (await browse(`${depot}/main`)).place.change;
    await tree.push('refs/heads/release/1.0');
    const second = await submit(tree, depot, 'Second', { 'src/a.txt': 'one\nTWO\n', turns: null });
    const third = await submit(tree, depot, 'Third', {
      'src/gone.txt': null,
      'old/x.txt': null,
      'turns/inside.txt': 'in\n',
    });
    await tree.commit('Shelved', { 'src/a.txt': 'ONE\nTWO\n' });
    const pending = (await tree.push('refs/shelve/main')).change;
    Object.assign(at, { depot, first, second, third, pending, file: `${depot}/main/src/a.txt` });
  });

  it('lists depots, then branches, whose names may hold slashes', async () => {
    expect(names(await browse(''))).toContain(at.depot);
    expect(names(await browse(at.depot))).toEqual(['main', 'release/1.0']);
    expect(names(await browse(`${at.depot}/release`))).toEqual(['1.0']);
    expect((await browse(`//${at.depot}/release/1.0/src/a.txt`)).content.text).toBe('one\ntwo\n');
  });

  it('tells the size and last change of each entry, and the deleted ones when asked', async () => {
    expect((await browse(`${at.depot}/main/src`)).entries).toMatchObject([
      { name: 'a.txt', size: 8, modified: { change: at.second, user: 'author', title: 'Second' } },
    ]);
    const all = await browse(`${at.depot}/main`, { showDeleted: 'true' });
    expect(names(all)).toEqual(['-old', 'src', 'turns', '-turns']);
    expect(names(await browse(`${at.depot}/main/old`))).toEqual(['-x.txt']);
    expect(await browse(`${at.depot}/main/src/gone.txt`)).toMatchObject({
      deleted: true,
      content: { text: 'last words\n' },
    });
    expect((await browse(`${at.depot}/main/turns`, { v: '1' })).content.text).toBe('a file\n');
  });

  it('reads a file at a revision, as of a change, and in a change', async () => {
    const textAt = async (v) => (await browse(at.file, { v })).content.text;
    for (const v of ['1', '#1', `@${at.first}`, `@=${at.first}`]) {
      expect(await textAt(v)).toBe('one\ntwo\n');
    }
    for (const v of ['2', 'head', `@${at.third}`, `@${at.pending}`]) {
      expect(await textAt(v)).toBe('one\nTWO\n');
    }
    expect(await textAt(`@=${at.pending}`)).toBe('ONE\nTWO\n');
    expect((await ask('revisions', at.file, { v: `@${at.first}` })).revisions).toMatchObject([
      { rev: 2, change: at.second, action: 'edit', selected: false },
      { rev: 1, change: at.first, action: 'add', selected: true },
    ]);
  });

  it('annotates, also in a pending change', async () => {
    expect((await ask('annotations', at.file, { v: `@=${at.pending}` })).runs).toEqual([
      { change: at.pending, count: 1 },
      { change: at.second, count: 1 },
    ]);
    const { json } = await world.visitor.send('GET', `/files/${at.file}?annotate=true`);
    expect(json.annotate).toEqual([
      { lower: at.first, data: 'one' },
      { lower: at.second, data: 'TWO' },
    ]);
    expect(json.changes[at.second]).toMatchObject({ user: 'author', desc: 'Second' });
  });

  it('answers data at the addresses of pages, and the app to a browser', async () => {
    const get = (path, headers) => world.visitor.send('GET', path, undefined, headers);
    const partial = await get(`/files/${at.depot}/main/src?format=partial&showDeleted=true`);
    expect(names(partial.json)).toEqual(['a.txt', '-gone.txt']);
    expect((await get('/files?format=partial')).json.kind).toBe('depots');
    expect((await get(`/files/${at.file}?v=1&view=true`)).text).toBe('one\ntwo\n');
    expect((await get(`/view/${at.file}?format=json&v=%232&lines=2-9`)).json).toEqual({ 2: 'TWO' });
    const page = await get(`/files/${at.file}?annotate=true`, { Accept: 'text/html,*/*;q=0.8' });
    expect(page.text).toContain('<body');
  });

  it.each([
    ['main/src/a.txt?v=3', 404, 'has no revision 3'],
    ['main/src/a.txt?v=HEAD~1', 400, 'Must be a revision'],
    ['main/src/a.txt?v=@=999999', 404, 'no change 999999'],
    ['main/src/a.txt?format=json&lines=x', 400, 'like 10-20'],
    ['main/src/gone.txt', 404, 'There is no file'],
    ['main/src', 404, 'There is no file'],
    ['main/src%2F..%2Fturns', 400, 'Must not have'],
    ['main/a%00', 400, 'NUL'],
    ['nowhere/a.txt', 404, 'No branch'],
  ])('refuses %s with the reason', async (path, status, reason) => {
    expect(await world.visitor.send('GET', `/view/${at.depot}/${path}`)).toMatchObject({
      status,
      text: expect.stringContaining(reason),
    });
  });

  it("does not show one depot's change under another's name", async () => {
    const { depot } = await world.newDepot();
    const reply = await world.visitor.send('GET', `/view/${depot}/main/src/a.txt?v=@=${at.first}`);
    expect(reply).toMatchObject({ status: 404, text: expect.stringContaining('not in the depot') });
  });
});

describe('history that grows', () => {
  it('counts a merge as one revision, annotates through it, and tells watchers', async () => {
    const { depot, tree } = await world.newDepot({ 'a.txt': 'a\n', 'b.txt': 'b\n' });
    const file = `${depot}/main/a.txt`;
    const [{ change: start }] = (await ask('revisions', file)).revisions;
    await tree.git('switch', '--create', 'side');
    const side = await submit(tree, depot, 'Side', { 'a.txt': 'a\nside\n' }, 'side');
    await tree.git('switch', 'main');
    const main = await submit(tree, depot, 'Main', { 'b.txt': 'B\n' });

    const watcher = await world.visitor.connect();
    onTestFinished(() => watcher.socket.close());
    await watcher.subscribe(`files:${depot}`);
    await tree.git('merge', '--no-edit', 'side');
    await tree.push('refs/heads/main');

    const { place, entries } = await browse(`${depot}/main`);
    expect(entries.map(({ modified }) => modified.change)).toEqual([place.change, main]);
    const { revisions } = await ask('revisions', file);
    expect(revisions.map(({ change }) => change)).toEqual([place.change, start]);
    expect((await ask('annotations', file)).runs.map(({ change }) => change)).toEqual([
      start,
      side,
    ]);
    expect((await browse(file, { v: `@${side}` })).content.text).toBe('a\n');
    await vi.waitFor(() => expect(watcher.ofType('files.changed')).not.toEqual([]));
  });

  it('tells watchers, and those who come back, of a fast-forward to known commits', async () => {
    const { depot, tree } = await world.newDepot();
    await submit(tree, depot, 'Side', { 'a.txt': 'side\n' }, 'side');
    const watcher = await world.visitor.connect();
    onTestFinished(() => watcher.socket.close());
    const look = async () => (await watcher.subscribe(`files:${depot}`)).snapshot;
    const before = await look();

    await tree.push('refs/heads/main');
    await vi.waitFor(() => expect(watcher.ofType('files.changed')).not.toEqual([]));
    expect(await look()).not.toEqual(before);
  });
});

describe('odd files', () => {
  it('whose names are not UTF-8 are told apart, browsed, reviewed and merged', async () => {
    const { depot, tree } = await world.newDepot();
    const write = (name, text) =>
      writeFileSync(iconv.encode(join(tree.folder, name), 'cp1251'), text);
    write('отчёт.txt', 'report\n');
    write('смета.txt', 'estimate\n');
    await submit(tree, depot, 'Two', {});
    const paths = ['‹EE›‹F2›‹F7›‹B8›‹F2›.txt', '‹F1›‹EC›‹E5›‹F2›‹E0›.txt'];
    const { entries } = await browse(`${depot}/main`);
    expect(entries.filter(({ modified }) => modified).map(({ name }) => name)).toEqual(
      expect.arrayContaining(paths),
    );

    write('смета.txt', 'dearer\n');
    const id = await tree.propose('Raise', {});
    const comment = await world.reviewer.comment(id, 'Why?', { file: paths[1], rightLine: 1 });
    expect(comment.context.content.at(-1)).toContain('dearer');
    await world.reviewer.move(id, 'approved:commit');
    const pages = await Promise.all(paths.map((path) => browse(`${depot}/main/${path}`)));
    expect(pages.map(({ content }) => content.text)).toEqual(['report\n', 'dearer\n']);
    expect((await ask('revisions', `${depot}/main/${paths[1]}`)).revisions).toHaveLength(2);
  });

  it('are read in the code page that their attributes or their reader names', async () => {
    const bytes = iconv.encode('ş\n', 'cp1254');
    const files = { 'a.txt': bytes, 'b.txt': bytes, '.gitattributes': 'a.txt encoding=cp1254\n' };
    const { depot, tree } = await world.newDepot(files);
    const read = async (name, options) => (await browse(`${depot}/main/${name}`, options)).content;
    expect(await read('a.txt')).toMatchObject({ text: 'ş\n', encoding: 'Windows-1254' });
    expect((await read('b.txt')).text).not.toBe('ş\n');
    expect((await read('b.txt', { encoding: 'Windows-1254' })).text).toBe('ş\n');

    const id = await tree.propose('More', { 'a.txt': iconv.encode('ğ\n', 'cp1254') });
    const comment = await world.reviewer.comment(id, 'Why?', { file: 'a.txt', rightLine: 1 });
    expect(comment.context.content.at(-1)).toContain('ğ');
  });

  it('keep their names, their own histories and their bytes', async () => {
    const odd = [
      '-n',
      'a#12',
      'a@2',
      '100% a%20b+c',
      'w?v=1&x',
      '"q"',
      '[id]',
      'i',
      'b\\s',
      '設/🐝',
    ];
    const bytes = (name) => Buffer.concat([Buffer.of(0xe9), Buffer.from(`${name}\r\n`)]);
    const files = Object.fromEntries([...odd, 'new\nline', 'D'].map((name) => [name, bytes(name)]));
    const { depot, tree } = await world.newDepot(files);
    await submit(tree, depot, 'Only i', { i: 'changed\n' });

    const { paths } = await ask('paths', `${depot}/main`);
    expect(paths.toSorted()).toEqual(Object.keys(files).sort());
    expect((await browse(`${depot}/main`)).entries.filter(({ modified }) => !modified)).toEqual([]);
    for (const name of paths) {
      const raw = await fetch(`${world.url}/view/${inUrl(`${depot}/main/${name}`)}?v=1`);
      expect(Buffer.from(await raw.arrayBuffer())).toEqual(files[name]);
      const { revisions } = await ask('revisions', `${depot}/main/${name}`);
      expect(revisions).toHaveLength(name === 'i' ? 2 : 1);
    }
  });

  it('are never served as something that runs', async () => {
    const { depot } = await world.newDepot({ 'a.html': '<script>1</script>', 'a.svg': '<svg/>' });
    const headersOf = async (name) =>
      Object.fromEntries((await world.visitor.send('GET', `/view/${depot}/main/${name}`)).headers);
    const guards = { 'content-security-policy': 'sandbox', 'x-content-type-options': 'nosniff' };
    expect(await headersOf('a.html')).toMatchObject({
      ...guards,
      'content-type': 'text/plain; charset=utf-8',
    });
    expect(await headersOf('a.svg')).toMatchObject({
      ...guards,
      'content-disposition': expect.stringMatching(/^attachment/),
    });
  });

  it('in UTF-16 are annotated by their decoded lines', async () => {
    const { depot, tree } = await world.newDepot({ 'w.txt': utf16('上 a\nb\nc 上 d\ne') });
    const change = await submit(tree, depot, 'Edit', { 'w.txt': utf16('上 a\nb\nc 上 D\ne') });
    const { runs } = await ask('annotations', `${depot}/main/w.txt`);
    expect(runs.map((run) => [run.change === change, run.count])).toEqual([
      [false, 2],
      [true, 1],
      [false, 1],
    ]);
  });

  it('say what they are, and a large text waits to be asked for', async () => {
    const files = { run: 'x', large: numbered(150), huge: numbered(400), 'README.txt': 'Read' };
    const { depot, tree } = await world.newDepot(files);
    chmodSync(join(tree.folder, 'run'), 0o755);
    symlinkSync('../nowhere', join(tree.folder, 'readme.md'));
    await tree.commit('Kinds');
    await tree.git('update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},sub`);
    await tree.git('commit', '-m', 'Submodule');
    await tree.push('refs/heads/main');

    const page = (name, options) => browse(`${depot}/main/${name}`, options);
    expect((await page('run')).entry.kind).toBe('executable');
    expect(await page('readme.md')).toMatchObject({
      entry: { kind: 'symlink' },
      content: { text: '../nowhere' },
    });
    expect(await page('sub')).toMatchObject({ entry: { kind: 'submodule' }, content: null });
    expect((await ask('readme', `${depot}/main`)).readme.text).toBe('Read');
    expect((await page('large')).content.format).toBe('tooLarge');
    expect((await page('large', { large: 'true' })).content.text).toBe(files.large);
    expect((await page('huge', { large: 'true' })).content.format).toBe('tooLarge');
    expect((await world.visitor.send('GET', `/view/${depot}/main/huge`)).text).toBe(files.huge);
  });
});

describe('someone who may not read', () => {
  it('gets nothing through any of the ways to a file', async () => {
    const { depot } = await world.newDepot();
    const { digest } = (await ask('archives', `${depot}/main`)).archive;
    await world.admin.call('PATCH', 'site', { requireLogin: true });
    onTestFinished(() => world.admin.call('PATCH', 'site', { requireLogin: false }));

    const file = `${depot}/main/README.md`;
    const ways = [
      ...['browse', 'revisions', 'annotations', 'paths'].map((name) => `${name}?path=${file}`),
      `/view/${file}`,
      `/files/${file}?view=true`,
      `/archives/${depot}/main.zip`,
      `/archive-status/${digest}`,
      `archives/${digest}/contents`,
    ];
    for (const way of ways) expect((await world.visitor.send('GET', way)).status).toBe(401);
  });
});
