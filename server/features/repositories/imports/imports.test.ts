import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { contextFor, SYSTEM } from '../../../core/context.ts';
import { lfsPath, loseLarge, objectOf, storeLarge } from '../../../testing/large-files.ts';
import { PASSWORD } from '../../../testing/person.ts';
import { scratchFolder } from '../../../testing/scratch.ts';
import { sharedServer } from '../../../testing/test-server.ts';
import { WorkTree } from '../../../testing/work-tree.ts';
import { checkLargeFiles } from '../large-files/index.ts';

// In place of `ssh`: it runs Git's command here, and answers git-lfs's from a file.
const [SSH, ENDPOINT] = ['ssh', 'endpoint'].map((name) => join(scratchFolder(), name));
const script = `case $2 in git-lfs-authenticate*) cat ${ENDPOINT};; *) exec sh -c "$2";; esac`;
writeFileSync(SSH, `#!/bin/sh\nshift $(($# - 2))\n${script}\n`, { mode: 0o755 });
vi.stubEnv('GIT_SSH_COMMAND', SSH);
afterAll(() => vi.unstubAllEnvs());

const world = sharedServer({ log_level: 'error' });

async function imported(name, source) {
  await world.admin.post('depots', { name, source });
  const depot = async () => (await world.admin.get(`depots/${name}`)).depots[0];
  await expect.poll(async () => (await depot()).status).not.toBe('importing');
  return depot();
}

const changesIn = (depot) => world.app.database.tables.changes.find({ depot }, { sort: { id: 1 } });

describe('an import', () => {
  it('copies branches and tags, numbers parents first, and raises no activity or review', async () => {
    const source = await WorkTree.init('founder', 'trunk');
    await source.commit('Root', { 'a.txt': 'a' });
    await source.git('checkout', '-b', 'a/side');
    await source.commit('Side #review', { 'b.txt': 'b' });
    await source.git('checkout', 'trunk');
    await source.commit('Tip', { 'c.txt': 'c' });
    await source.git('tag', 'v1');
    const watcher = await world.admin.connect();
    await watcher.subscribe('depots');
    const before = await world.visitor.get('activity');

    expect(await imported('plain', ` "${source.folder}" `)).toMatchObject({
      status: 'ready',
      defaultBranch: 'trunk',
    });
    expect(
      (await changesIn('plain')).map(({ description, branch }) => [description, branch]),
    ).toEqual([
      ['Root', 'trunk'],
      ['Tip', 'trunk'],
      ['Side #review', 'a/side'],
    ]);
    const clone = await world.visitor.clone('plain');
    expect(await clone.git('ls-remote', 'origin')).toBe(await source.git('ls-remote', '.'));
    expect(await world.visitor.get('activity')).toEqual(before);
    expect((await world.visitor.get('reviews')).reviews).toEqual([]);
    expect(watcher.events.map(({ data }) => data.depot.progress?.phase)).toContain('copying');
  });

  it('credits a commit to an account made later, through .mailmap too', async () => {
    const source = await WorkTree.init('former');
    await source.commit('Root', { '.mailmap': '<latecomer@example.com> <former@example.com>\n' });
    await imported('mapped', source.folder);
    const [{ id }] = await changesIn('mapped');
    const change = async () => (await world.visitor.get(`changes/${id}`)).changes[0];

    expect(await change()).toMatchObject({ user: 'former in Git', userExists: false });
    await world.admin.addUser('latecomer');
    expect(await change()).toMatchObject({ user: 'latecomer', userExists: true });
  });

  it('from a URL with a password keeps none, and starts closed to visitors', async () => {
    const { depot } = await world.newDepot();
    const copy = await imported('copy', world.admin.remote(depot));
    expect(copy).toMatchObject({ status: 'ready', source: `${world.url}/git/${depot}.git` });
    expect((await world.visitor.send('GET', 'depots/copy')).status).toBe(401);
    await world.author.get('depots/copy');

    const tree = await WorkTree.init();
    const config = await tree.git(
      'config',
      '-l',
      '-f',
      `${world.app.settings.data}/depots/copy.git/config`,
    );
    expect(config).not.toContain(encodeURIComponent(PASSWORD));
    await expect.poll(() => world.app.database.tables.tasks.count({})).toBe(0);
  });

  it('copies the large files of all history from a URL, a path or an SSH host', async () => {
    const { depot, tree } = await world.newDepot();
    await tree.commit('Old', { 'a.bin': await storeLarge(world.author, depot, 'old') });
    await tree.commit('New', { 'a.bin': await storeLarge(world.author, depot, 'new') });
    await tree.commit('Lost', { 'b.bin': await storeLarge(world.author, depot, 'lost') });
    await tree.push('refs/heads/main');
    await loseLarge(world.app, depot, 'lost');
    await world.admin.call('PUT', `depots/${depot}/access`, { readers: ['author'], writers: [] });

    const folder = `${world.app.settings.data}/depots/${depot}.git`;
    const endpoint = { href: world.url + lfsPath(depot, ''), header: world.author.headers };
    writeFileSync(ENDPOINT, JSON.stringify(endpoint));
    const sources = [world.author.remote(depot), folder.slice(0, -4), `git@127.0.0.1:${folder}`];
    for (const [index, source] of sources.entries()) {
      expect(await imported(`art${index}`, source)).toMatchObject({ status: 'ready', error: null });
      for (const content of ['old', 'new']) {
        const path = lfsPath(`art${index}`, `objects/${objectOf(content).oid}`);
        expect((await world.admin.send('GET', path)).text, source).toBe(content);
      }
    }
    expect(await checkLargeFiles(contextFor(world.app, SYSTEM), 'art0')).toContain('for b.bin.');

    writeFileSync(ENDPOINT, 'No such command');
    expect((await imported('silent', sources[2])).error).toContain('git-lfs-authenticate');
  });

  it('of an empty repository gives an empty depot', async () => {
    const source = await WorkTree.init();
    expect(await imported('void', source.folder)).toMatchObject({ status: 'ready' });
  });

  it('that fails says why to administrators, and its name can be used again', async () => {
    const failed = await imported('broken', '/no/such/folder');
    expect(failed).toMatchObject({
      status: 'failed',
      error: expect.stringContaining('does not exist'),
    });
    expect((await world.visitor.get('depots/broken')).depots).toMatchObject([
      { source: null, error: null },
    ]);

    await world.admin.call('DELETE', 'depots/broken');
    await world.admin.addDepot('broken');
    expect((await world.admin.send('DELETE', 'depots/broken')).status).toBe(409);
  });

  it('takes a source that looks like an option as a path', async () => {
    expect((await imported('dashes', '--help')).error).toContain("'--help' does not exist");
  });
});

it('takes a commit whose author has no address', async () => {
  const source = await WorkTree.init();
  const by = 'Kim 1700000000 +0000';
  const text = `tree ${await source.git('write-tree')}\nauthor ${by}\ncommitter ${by}\n\nOld\n`;
  writeFileSync(join(source.folder, 'old'), text);
  const commit = await source.git('hash-object', '-t', 'commit', '--literally', '-w', 'old');
  await source.git('update-ref', 'refs/heads/main', commit);
  await imported('nameless', source.folder);
  expect(await changesIn('nameless')).toMatchObject([{ authorName: 'Unknown author' }]);
});
