import { execFileSync } from 'node:child_process';
import { beforeAll, describe, expect, it } from 'vitest';
import { sharedServer } from '../../../testing/test-server.ts';
import type { WorkTree } from '../../../testing/work-tree.ts';

const world = sharedServer();
const ODD_NAMES = ['[id].txt', 'i.txt', '-n.txt', '#1 50%.txt', '*', ':(top)a', 'é/ü\n.txt'];

const send = (query) => world.visitor.send('GET', `changes?${new URLSearchParams(query)}`);
const list = async (query) => (await send(query)).json.data.changes;
const titles = async (query) => (await list(query)).map(({ description }) => description);

describe('the changes under a path', () => {
  let depot: string;
  let tree: WorkTree;

  beforeAll(async () => {
    ({ depot, tree } = await world.newDepot());
    for (const name of ODD_NAMES) await tree.commit(`Add ${name}`, { [name]: 'x\n' });
    await tree.commit('Code', { 'src/a.ts': 'a\n' }, '--author=Stranger <who@example.org>');
    await tree.git('tag', '-a', '-m', 'First', 'v1');
    await tree.git('switch', '-c', 'side');
    await tree.commit('Side', { 'src/b.ts': 'b\n' });
    await tree.git('switch', '-');
    await tree.commit('Meanwhile', { 'src/a.ts': 'A\n' });
    await tree.git('merge', '-m', 'Merge', 'side');
    await tree.git('tag', 'v2');
    await tree.git('update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},lib/sub`);
    await tree.git('commit', '-m', 'Submodule');
    await tree.push('refs/heads/main', '--tags');
    await tree.git('reset', '--hard');
    await tree.commit('Feature', { 'src/a.ts': 'f\n' });
    await tree.push('refs/heads/feature/x');
    await tree.git('reset', '--hard', 'origin/main');
    await tree.propose('Shelf', { 'src/b.ts': 'B\n' });
  });

  it.each([
    ...['', 'src', 'src/a.ts', 'lib/sub', 'sr', ...ODD_NAMES].map((path) => ['main', path]),
    ['feature/x', ''],
    ['feature/x', 'src/a.ts'],
  ])('are those of git log on %s for %j', async (branch, path) => {
    const paths = path ? [path] : [];
    const args = ['log', '--format=%H', `origin/${branch}`, '--', ...paths];
    const log = (await tree.git('--literal-pathspecs', ...args)).split('\n').filter(Boolean);
    const changes = await list({ path: `//${depot}/${branch}/${path}` });
    expect(changes.map(({ commit }) => commit).sort()).toEqual(log.sort());
    expect(changes).toEqual(changes.toSorted((a, b) => b.id - a.id));
  });

  it.each(['main', 'main/src'])('are the same for %s with "/..." after it', async (folder) => {
    const path = `//${depot}/${folder}`;
    expect(await list({ path: `${path}/...` })).toEqual(await list({ path }));
  });

  it('are those of one user, who needs no account', async () => {
    const path = `${depot}/main/src/a.ts`;
    expect(await titles({ path, user: 'AUTHOR' })).toEqual(['Meanwhile']);
    expect(await list({ path: depot, user: 'Stranger' })).toMatchObject([
      { description: 'Code', user: 'Stranger', userExists: false },
    ]);
    expect(await titles({ user: '.*' })).toEqual([]);
  });

  it('are shelved ones on request, each with its review', async () => {
    const shelved = (path, user = '') =>
      list({ path: `${depot}/${path}`, status: 'pending', user });
    expect(await shelved('main/src', 'author')).toMatchObject([
      { description: 'Shelf', review: expect.any(Number) },
    ]);
    expect(await shelved('main/src/a.ts')).toEqual([]);
    expect(await shelved('feature/x')).toEqual([]);
    expect(await shelved('...', 'reviewer')).toEqual([]);
  });

  it('are cut to a range of numbers, dates or tags', async () => {
    const path = `${depot}/main/src`;
    const [merge, second, third, code] = await list({ path });
    expect(await list({ path, range: `@=${second.id}` })).toEqual([second]);
    expect(await list({ path, range: `${third.id}` })).toEqual([third, code]);
    expect(await list({ path, range: `@>${second.id}` })).toEqual([merge]);
    expect(await list({ path, range: `@${third.id},@${second.id}` })).toEqual([second, third]);
    expect(await list({ path, range: '@2001/01/01' })).toEqual([]);
    expect(await list({ path, range: '@2001/01/01,@now' })).toHaveLength(4);
    expect(await list({ path, range: '@v1' })).toEqual([code]);
    expect(await list({ path: depot, range: '@v1,@v2' })).toEqual([merge, second, third, code]);
    expect(await titles({ path: depot, range: '@v2,@now' })).toEqual([
      'Feature',
      'Submodule',
      'Merge',
    ]);
  });

  it.each(['@1,', '@2014/13/01', '@nowhere', '@é\n'])('refuse the range %j', async (range) => {
    const { status, headers, json } = await send({ path: depot, range });
    expect([status, headers.get('X-Swarm-Range-Error')]).toEqual([400, 'Range Syntax Error']);
    expect(json.messages).toHaveProperty('range');
  });

  it('are unknown inside a submodule', async () => {
    const remote = async (path) => (await send({ path: `${depot}/main/${path}` })).json.data.remote;
    expect([await remote('lib/sub/a/b.c'), await remote('lib/other/a')]).toEqual([true, false]);
  });

  it.each([
    ['feature', 404],
    ['main/../..', 400],
    ['main/\0', 400],
  ])('refuse the path %j', async (path, status) => {
    expect((await send({ path: `${depot}/${path}` })).status).toBe(status);
  });
});

describe('a history of thousands of commits', () => {
  it('comes page by page, without the commits of other branches', async () => {
    const { depot, tree } = await world.newDepot();
    const commit = (branch, n) =>
      `commit refs/heads/${branch}\ncommitter A <a@example.org> ${n} +0000\ndata 0\n`;
    const run = (branch, length) => Array.from({ length }, (_, n) => commit(branch, n + 1));
    const input = [...run('long', 2100), ...run('other', 600)].join('');
    execFileSync('git', ['fast-import', '--quiet'], { cwd: tree.folder, input });
    await tree.git('push', 'origin', 'long');
    await tree.git('push', 'origin', 'other');

    const path = `${depot}/long`;
    expect(await list({ path })).toHaveLength(50);
    const seen = [];
    let page = await list({ path, max: 900 });
    while (page.length > 0) {
      seen.push(...page.map((change) => change.commit));
      page = await list({ path, max: 900, after: page.at(-1).id });
    }
    expect(seen).toEqual((await tree.git('rev-list', 'long')).split('\n'));
  });
});
