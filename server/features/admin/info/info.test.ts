import { describe, expect, it } from 'vitest';
import { PASSWORD } from '../../../testing/person.ts';
import { sharedServer } from '../../../testing/test-server.ts';

const world = sharedServer();

describe('the administration page', () => {
  it('shows the log, newest first, without the secrets in it', async () => {
    const [{ token }] = (await world.author.post('tokens', { name: 'Laptop' })).tokens;
    const err = new Error(`https://bee:hunter2@ci.example.com/hook/swordfish refused ${token}`);
    world.app.log.warn('An older entry');
    world.app.log.error({ err, header: 'Bearer open-sesame' }, 'A sample failure');

    const { entries } = await world.admin.get('info/log');
    expect(entries).toMatchObject([{ level: 'error' }, { message: 'An older entry' }]);
    expect(entries[0].message).toBe('A sample failure: https://•••@ci.example.com/••• refused •••');
    expect(JSON.stringify(entries)).not.toMatch(/hunter2|swordfish|sesame/);
  });

  it('shows versions and settings, without passwords', async () => {
    const { runtime } = await world.admin.get('info/runtime');
    expect(runtime.versions.node).toBe(process.versions.node);
    expect(runtime.processes).toMatchObject([{ pid: process.pid, workers: 3 }]);
    expect(runtime.settings).toContainEqual({ key: 'queue.workers', value: '3', origin: null });
    expect(JSON.stringify(runtime)).not.toContain(PASSWORD);
  });

  it('finds and mends a cache that the database has left behind', async () => {
    await world.admin.post('groups', { name: 'crew', users: ['author'] });
    await world.admin.get('groups');
    await world.app.database.tables.groups.update({ id: 'crew' }, { $set: { name: 'By hand' } });
    const stale = async () => {
      const { caches } = await world.admin.post('caches/verify', { context: 'group' });
      return caches.find(({ context }) => context === 'group').verified.stale;
    };
    expect(await stale()).toBe(1);
    expect(await stale()).toBe(0);
  });

  it("answers at Swarm's paths", async () => {
    const reply = async (method, path) => (await world.admin.send(method, path)).json;
    expect(await reply('GET', '/queue/status')).toMatchObject({ workers: 3, pingError: null });
    expect(await reply('GET', '/queue/tasks')).toMatchObject({ futureTasks: [] });
    expect(await reply('POST', '/api/v9/cache/redis/verify?context=user')).toMatchObject({
      isValid: true,
      data: { user: { state: 'Done' } },
    });
  });
});

describe('help', () => {
  it('has the pages that the banners link to, and no file outside the manual', async () => {
    for (const page of ['workers', 'triggers']) {
      expect((await world.visitor.get(`help/${page}`)).title.toLowerCase()).toContain(page);
    }
    expect((await world.visitor.send('GET', 'help/..%2FREADME')).status).toBe(404);
  });
});
