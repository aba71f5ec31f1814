import { BlockList } from 'node:net';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { startListener } from '../testing/services/listener.ts';
import { sharedServer } from '../testing/test-server.ts';

// Every call goes to a listener on loopback. Only the check is told that its address is private.
beforeAll(() => {
  const { check } = BlockList.prototype;
  const spy = vi.spyOn(BlockList.prototype, 'check').mockImplementation(function (address, family) {
    return check.call(this, address === '127.0.0.1' ? '10.0.0.1' : address, family);
  });
  return () => spy.mockRestore();
});

const world = sharedServer({ log_level: 'error' });
const listener = await startListener((call, response) => {
  const location = `${listener.url.replace('127.0.0.1', 'localhost')}/elsewhere`;
  response.writeHead(call.url === '/moved' ? 307 : 200, { location }).end('Inside');
});
afterAll(listener.close);

const PRIVATE = /address is private.*An administrator can add it/;
const at = (path) => `${listener.url}/${path}`;
const wasCalled = (path) => listener.calls.some(({ url }) => url === `/${path}`);

describe('a private address', () => {
  it.each(['testdefinitions/try', 'webhooks/try'])(
    'answers %s for administrators alone',
    async (call) => {
      const attempt = async (person, path) => (await person.post(call, { url: at(path) })).exchange;
      expect(await attempt(world.author, 'refused')).toMatchObject({
        problem: expect.stringMatching(PRIVATE),
      });
      expect((await attempt(world.admin, 'tried')).reply.body).toBe('Inside');
      expect((await attempt(world.admin, 'moved')).problem).toMatch(PRIVATE);
      expect([wasCalled('refused'), wasCalled('elsewhere')]).toEqual([false, false]);
    },
  );

  it("gets an administrator's webhooks, and no others", async () => {
    const add = async (person) =>
      (await person.post('webhooks', { name: 'Hook', url: at(person.id), events: 'depot.added' }))
        .webhooks[0].id;
    await add(world.admin);
    const id = await add(world.author);
    await world.admin.post('depots', { name: 'news' });
    await expect
      .poll(async () => (await world.author.get(`webhooks/${id}/deliveries`)).deliveries[0].problem)
      .toMatch(PRIVATE);
    await expect.poll(() => wasCalled('admin')).toBe(true);
    expect(wasCalled('author')).toBe(false);
  });

  it('gets the tests and deployments whose calls an administrator saved last', async () => {
    const { admin, author } = world;
    const define = async (name) => {
      const input = { name, url: at(name), owners: ['author'], shared: true };
      return { ...input, id: (await admin.post('testdefinitions', input)).testdefinitions[0].id };
    };
    const [renamed, moved] = [await define('renamed'), await define('hijacked')];
    await author.call('PUT', `testdefinitions/${renamed.id}`, { ...renamed, name: 'New' });
    await author.call('PUT', `testdefinitions/${moved.id}`, { ...moved, body: 'more' });
    const tests = [renamed, moved].map(({ id }) => ({ id, event: 'onUpdate' }));
    const [{ id: workflow }] = (await admin.post('workflows', { name: 'W', tests, shared: true }))
      .workflows;

    const deploy = { enabled: true, url: at('deploy') };
    const { project, tree } = await world.newProject({ workflow, owners: ['author'], deploy });
    const calls = { deploy, tests: { enabled: true, url: at('own') } };
    await author.call('PATCH', `projects/${project}`, calls);
    await admin.call('PATCH', `projects/${project}`, { ...calls, description: 'Sent back whole' });

    const id = await tree.propose('Work', { 'file.txt': 'changed\n' });
    const refused = async () =>
      (await author.review(id)).testRuns.filter(({ messages }) => PRIVATE.test(messages.join()));
    await expect.poll(refused).toHaveLength(2);
    await expect
      .poll(() => ['renamed', 'deploy', 'hijacked', 'own'].map(wasCalled))
      .toEqual([true, true, false, false]);
  });
});
