import { mkdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { generate } from 'otplib';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { nodeProblem } from '../../scripts/ready/requirements.js';
import { BrowserSession } from '../testing/browser-session.ts';
import { PASSWORD, Person } from '../testing/person.ts';
import { scratchFolder } from '../testing/scratch.ts';
import { startTestServer } from '../testing/test-server.ts';
import { WaggleProcess } from '../testing/waggle-process.ts';
import { WorkTree } from '../testing/work-tree.ts';

const { run } = WaggleProcess;

async function start(...args) {
  const server = new WaggleProcess([...args, '--port', '0']);
  const { origin, port } = await server.link();
  return { server, origin, port, owner: new Person(origin, 'owner') };
}

const oneSentence = (start) => ({
  code: 1,
  output: expect.stringMatching(new RegExp(`^${start}.*\\.\\n$`)),
});

// Making a data folder with a MongoDB of its own takes seconds, so these tests share one.
describe('an installation', () => {
  let folder: string;
  let running: Awaited<ReturnType<typeof start>>;
  const waggle = (...args) => run([...args, '--data', folder]);
  async function serve() {
    running = await start('serve', '--data', folder);
    return running.owner;
  }

  beforeAll(async () => {
    folder = scratchFolder();
    const add = ['user', 'add', 'owner', '--email', 'owner@example.com', '--role', 'super'];
    const added = await run([...add, '--password-stdin', '--data', folder], {}, `${PASSWORD}\r\n`);
    expect(added.code, added.output).toBe(0);
    await serve();
    return () => running.server.stop();
  });

  it('has the account that was added without a server, and changes others beside one', async () => {
    expect(await run(['user', 'list', '--data', scratchFolder()])).toEqual(
      oneSentence('There is no Waggle data'),
    );
    await running.owner.addUser('helper');
    await waggle('user', 'role', 'helper', 'admin');
    const [, generated] = /is: (\w+)/.exec((await waggle('user', 'password', 'helper')).output);
    const helper = new Person(running.origin, 'helper', generated);
    expect((await helper.get('session')).user[0].isAdmin).toBe(true);
    expect((await waggle('user', 'list')).output).toBe(
      'helper\tadmin\tTest Helper\thelper@example.com\nowner\tsuper\towner\towner@example.com\n',
    );
  });

  it('imports a repository beside its server', async () => {
    const source = await WorkTree.init();
    await source.commit('Start', { 'a.txt': 'a' });
    expect((await waggle('import', '/no/such/app')).code).toBe(1);
    expect((await waggle('import', source.folder, '--name', 'app')).output).toContain(
      'into the depot app',
    );
    expect(await (await running.owner.clone('app')).git('log', '--format=%s')).toBe('Start');
  });

  it('says in one sentence why it cannot start', async () => {
    const { port } = running;
    const elsewhere = ['serve', '--data', scratchFolder()];

    expect(await run([...elsewhere, '--port', port])).toEqual(
      oneSentence(`Port ${port} is in use`),
    );
    expect(await waggle('serve', '--port', '0')).toEqual(
      oneSentence('The data folder \\S+ is in use'),
    );
    expect(await run([...elsewhere, '--port', '0'], { PATH: scratchFolder() })).toEqual(
      oneSentence('Waggle needs Git'),
    );
    const nodes = ['18.20.4', '20.18.3', '20.19.0', '21.7.3', '22.11.0', '22.12.0', '24.0.0'];
    expect(nodes.filter((one) => !nodeProblem(one))).toEqual(['20.19.0', '22.12.0', '24.0.0']);
    expect(nodeProblem('21.7.3')).toMatch(/^Waggle needs Node 22.12 .* this is 21.7.3.$/);
  });

  it('starts its MongoDB again if that dies', async () => {
    const { server, owner } = running;
    const { users } = await owner.get('users');
    process.kill(
      Number(readFileSync(join(folder, 'mongodb', 'files', 'mongod.lock'), 'utf8')),
      'SIGKILL',
    );
    await server.printed(/Starting it again/);
    await expect.poll(async () => (await owner.send('GET', '/healthz')).status).toBe(200);
    expect((await owner.get('users')).users).toEqual(users);
  });

  it('finishes after kill -9 a commit that it had begun', async () => {
    const before = running;
    const tree = await before.owner.addDepotFor(before.owner, 'killed');
    const id = await tree.propose('Work', { 'a.txt': 'a' });
    const watcher = await before.owner.connect();
    await watcher.subscribe(`review:${id}`);

    // The first event says that the commit has started.
    watcher.socket.once('event', () => before.server.stop('SIGKILL'));
    await before.owner.move(id, 'approved:commit').catch(() => undefined);
    await before.server.exited;

    const owner = await serve();
    await expect.poll(async () => (await owner.review(id)).commits).toHaveLength(1);
    expect(await (await owner.clone('killed')).git('log', '--format=%s')).toBe('Work\nStart');
  });

  it('opens its data after the folder has moved, even to a long path with spaces', async () => {
    await running.owner.addDepot('moved');
    const [{ id: change }] = (await running.owner.get('changes?path=moved')).changes;
    expect(await running.server.stop()).toBe(0);

    const parent = join(scratchFolder(), 'a "long" name '.repeat(10));
    mkdirSync(parent);
    renameSync(folder, join(parent, 'data'));
    folder = join(parent, 'data');
    const tree = await (await serve()).clone('moved');
    expect(await tree.propose('Work', { 'a.txt': 'a' })).toBe(change + 2);
  });
});

describe('waggle user', () => {
  it('lets a locked-out administrator back in, and disables an account', async () => {
    const server = await startTestServer();
    onTestFinished(server.stop);
    const data = ['--data', server.app.settings.data];
    const leaver = await server.admin.addUser('leaver');
    const browser = await new BrowserSession(server.url).logIn('admin');
    const { secret } = await browser.post('second-factor', { currentPassword: PASSWORD });
    await browser.post('second-factor/confirm', { code: await generate({ secret }) });

    await run(['user', 'reset-second-factor', 'admin', ...data]);
    await server.admin.get('session');
    await run(['user', 'disable', 'leaver', ...data]);
    expect(await leaver.refusal('GET', 'session')).toContain('is disabled');
  });
});

describe('waggle demo', () => {
  it('has marked accounts, a review in each state, and more going on', async () => {
    const { server, origin } = await start('demo');
    onTestFinished(() => server.stop());
    const [, password] = await server.printed(/Password: (\w+)/);
    const person = new Person(origin, 'demo-reviewer', password);
    const { reviews } = await person.get('reviews');

    expect(new Set(reviews.map(({ state }) => state)).size).toBe(5);
    expect(reviews.filter(({ draft }) => draft)).toHaveLength(1);
    await expect
      .poll(async () => (await person.get('reviews')).reviews.some(({ drift }) => drift?.count))
      .toBe(true);
    const { users } = await person.get('users');
    expect(new Set(users.map(({ fullName }) => fullName.slice(0, 5)))).toEqual(new Set(['Demo ']));
    expect(users.filter(({ type }) => type === 'service')).toMatchObject([{ id: 'demo-agent' }]);
    await expect
      .poll(async () => (await person.get('reviews')).totalCount)
      .toBeGreaterThan(reviews.length);
  });
});
