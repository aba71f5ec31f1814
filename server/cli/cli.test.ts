import { mkdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { generate } from 'otplib';
import { describe, expect, it, onTestFinished } from 'vitest';
import { nodeProblem } from '../../scripts/ready/requirements.js';
import { BrowserSession } from '../testing/browser-session.ts';
import { PASSWORD, Person } from '../testing/person.ts';
import { scratchFolder } from '../testing/scratch.ts';
import { startTestServer } from '../testing/test-server.ts';
import { WaggleProcess } from '../testing/waggle-process.ts';
import { WorkTree } from '../testing/work-tree.ts';

const { run } = WaggleProcess;

async function start(...args) {
  const server = new WaggleProcess([...args, '--port', '0'], { WAGGLE_ADMIN_PASSWORD: PASSWORD });
  onTestFinished(() => server.stop());
  const { origin, port } = await server.link();
  return { server, origin, port, admin: new Person(origin, 'admin') };
}

const oneSentence = (start) => ({
  code: 1,
  output: expect.stringMatching(new RegExp(`^${start}.*\\.\\n$`)),
});

describe('waggle serve', () => {
  it('says in one sentence why it cannot start', async () => {
    const data = scratchFolder();
    const { port } = await start('serve', '--data', data);
    const elsewhere = ['serve', '--data', scratchFolder()];

    expect(await run([...elsewhere, '--port', port])).toEqual(
      oneSentence(`Port ${port} is in use`),
    );
    expect(await run(['serve', '--data', data, '--port', '0'])).toEqual(
      oneSentence('The data folder \\S+ is in use'),
    );
    expect(await run([...elsewhere, '--port', '0'], { PATH: scratchFolder() })).toEqual(
      oneSentence('Waggle needs Git'),
    );
    const nodes = ['18.20.4', '20.18.3', '20.19.0', '21.7.3', '22.11.0', '22.12.0', '24.0.0'];
    expect(nodes.filter((one) => !nodeProblem(one))).toEqual(['20.19.0', '22.12.0', '24.0.0']);
    expect(nodeProblem('21.7.3')).toMatch(/^Waggle needs Node 22.12 .* this is 21.7.3.$/);
  });

  it('opens its data after the folder has moved, even to a long path with spaces', async () => {
    const data = scratchFolder();
    const before = await start('serve', '--data', data);
    await before.admin.addDepot('app');
    expect(await before.server.stop()).toBe(0);

    const parent = join(scratchFolder(), 'a "long" name '.repeat(10));
    mkdirSync(parent);
    renameSync(data, join(parent, 'data'));
    const { admin } = await start('serve', '--data', join(parent, 'data'));
    expect(await (await admin.clone('app')).propose('Work', { 'a.txt': 'a' })).toBe(3);
  });

  it('starts its MongoDB again if that dies', async () => {
    const data = scratchFolder();
    const { server, admin } = await start('serve', '--data', data);
    process.kill(
      Number(readFileSync(join(data, 'mongodb', 'files', 'mongod.lock'), 'utf8')),
      'SIGKILL',
    );
    await server.printed(/Starting it again/);
    await expect.poll(async () => (await admin.send('GET', '/healthz')).status).toBe(200);
    expect((await admin.get('users')).users).toHaveLength(1);
  });

  it('finishes after kill -9 a commit that it had begun', async () => {
    const data = scratchFolder();
    const before = await start('serve', '--data', data);
    const tree = await before.admin.clone(await before.admin.addDepot('app'));
    const id = await tree.propose('Work', { 'a.txt': 'a' });
    const watcher = await before.admin.connect();
    await watcher.subscribe(`review:${id}`);

    // The first event says that the commit has started.
    watcher.socket.once('event', () => before.server.stop('SIGKILL'));
    await before.admin.move(id, 'approved:commit').catch(() => undefined);
    await before.server.exited;

    const { admin } = await start('serve', '--data', data);
    await expect.poll(async () => (await admin.review(id)).commits).toHaveLength(1);
    expect(await (await admin.clone('app')).git('log', '--format=%s')).toBe('Work\nStart');
  });
});

describe('waggle user and waggle import', () => {
  it('let a locked-out administrator back in, and disable an account', async () => {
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

  it('work without a server, and beside a running one', async () => {
    const data = ['--data', scratchFolder()];
    expect(await run(['user', 'list', ...data])).toEqual(oneSentence('There is no Waggle data'));
    const add = [
      'user',
      'add',
      'owner',
      '--email',
      'owner@example.com',
      '--role',
      'super',
      '--password-stdin',
    ];
    expect((await run([...add, ...data], {}, `${PASSWORD}\r\n`)).code).toBe(0);

    const { origin } = await start('serve', ...data);
    const owner = new Person(origin, 'owner');
    await owner.addUser('helper');
    await run(['user', 'role', 'helper', 'admin', ...data]);
    const [, generated] = /is: (\w+)/.exec(
      (await run(['user', 'password', 'helper', ...data])).output,
    );
    expect((await new Person(origin, 'helper', generated).get('session')).user[0].isAdmin).toBe(
      true,
    );
    expect((await run(['user', 'list', ...data])).output).toBe(
      'helper\tadmin\tTest Helper\thelper@example.com\nowner\tsuper\towner\towner@example.com\n',
    );

    const source = await WorkTree.init();
    await source.commit('Start', { 'a.txt': 'a' });
    expect((await run(['import', '/no/such/app', ...data])).code).toBe(1);
    expect((await run(['import', source.folder, '--name', 'app', ...data])).output).toContain(
      'into the depot app',
    );
    expect(await (await owner.clone('app')).git('log', '--format=%s')).toBe('Start');
  });
});

describe('waggle demo', () => {
  it('has marked accounts, a review in each state, and more going on', async () => {
    const { server, origin } = await start('demo');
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
