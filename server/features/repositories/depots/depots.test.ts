import { mkdirSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { contextFor, SYSTEM } from '../../../core/context.ts';
import { sharedServer } from '../../../testing/test-server.ts';
import { storeIntent } from './intents.ts';
import { writeDepot } from './writer.ts';

const world = sharedServer();

describe('a depot', () => {
  it.each(['', '../up', 'a/b', '-x', 'x.git', 'two words', '𠀀'.repeat(64)])(
    'cannot be named "%s"',
    async (name) => {
      const reply = await world.admin.send('POST', 'depots', { name });
      expect(reply.json).toMatchObject({ error: 400, messages: { name: expect.anything() } });
    },
  );

  it('can be named in any script, but not like another in a different case', async () => {
    await world.admin.addDepot('𠀀'.repeat(30));
    await world.admin.post('depots', { name: 'Hive' });
    expect((await world.admin.send('POST', 'depots', { name: 'hive' })).text).toContain('taken');
  });

  it('is made once if it is asked for several times at once', async () => {
    const asked = [1, 2, 3, 4].map(() => world.admin.send('POST', 'depots', { name: 'twice' }));
    const statuses = (await Promise.all(asked)).map(({ status }) => status);
    expect(statuses.sort()).toEqual([200, 400, 400, 400]);
  });

  it('gets another default branch, and its protection moves along until chosen', async () => {
    const { depot, tree } = await world.newDepot();
    await tree.push('refs/heads/next');
    const edit = async (body) =>
      (await world.admin.call('PATCH', `depots/${depot}`, body)).depots[0];

    expect((await edit({ defaultBranch: 'next' })).protectedBranches).toEqual(['next']);
    expect(await (await world.visitor.clone(depot)).git('branch', '--show-current')).toBe('next');
    await expect(edit({ defaultBranch: 'nowhere' })).rejects.toThrow('There is no branch nowhere');

    await edit({ protectedBranches: ['main'] });
    await tree.amend('Rewritten');
    expect((await tree.push('refs/heads/main', '--force')).ok).toBe(false);
    expect((await tree.push('refs/heads/next', '--force')).ok).toBe(true);
    expect((await tree.attempt('push', 'origin', ':next')).stderr).toContain(
      'is the default branch',
    );
  });
});

describe('a write that a crash cut short', () => {
  /** Leaves what a killed server would: objects, an intent, and the given branches already moved. */
  async function crashed(movedBranches, expectedHead) {
    const { depot, tree } = await world.newDepot();
    const { tables } = world.app.database;
    const folder = `${world.app.settings.data}/depots/${depot}.git`;
    const start = await tree.remoteHead();
    const commit = await tree.commit('In flight', { 'a.txt': 'a' });
    await tree.git(`--git-dir=${folder}`, 'fetch', tree.folder, 'HEAD');
    for (const branch of movedBranches) {
      await tree.git(`--git-dir=${folder}`, 'update-ref', `refs/heads/${branch}`, commit);
    }
    mkdirSync(`${folder}/refs/heads`, { recursive: true });
    writeFileSync(`${folder}/refs/heads/other.lock`, '');

    await tables.leases.insert({ id: `depot ${depot}`, holder: 'dead', until: new Date() });
    await tables.intents.insert({
      id: depot,
      depot,
      actor: 'author',
      closed: 0,
      request: null,
      moves: [
        { pointer: { kind: 'branch', name: 'main' }, from: expectedHead ?? start, to: commit },
        { pointer: { kind: 'branch', name: 'other' }, from: null, to: commit },
      ],
      outcomes: [
        { kind: 'submitted', data: { heads: [{ branch: 'main', commit }], known: [start] } },
      ],
    });
    await expect.poll(() => tables.intents.count({ depot })).toBe(0);
    return { tree, start, commit, numbered: await tables.changes.count({ depot, commit }) };
  }

  it('is forgotten if Git refuses it, and its lock files go', async () => {
    const { tree, start, numbered } = await crashed([], '1'.repeat(40));
    expect([await tree.remoteHead(), numbered]).toEqual([start, 0]);
    expect((await tree.push('refs/heads/other')).ok).toBe(true);
  });

  it.each([[[]], [['main']], [['main', 'other']]])(
    'is completed if %j had moved',
    async (moved) => {
      const { tree, commit, numbered } = await crashed(moved);
      expect([await tree.remoteHead('refs/heads/other'), numbered]).toEqual([commit, 1]);
      expect((await world.visitor.get('activity?max=1')).activity).toMatchObject([
        { user: 'author', action: 'committed', description: 'In flight' },
      ]);
    },
  );
});

it("tells a writer that wakes during its successor's write to try again", async () => {
  const { tables } = world.app.database;
  const intent = { depot: 'shared', actor: null, closed: 0, moves: [], outcomes: [] };
  const store = (id) => storeIntent(tables, { ...intent, id, request: null, upstream: 'asked' });
  await store('successor');
  await expect(store('stalled')).rejects.toThrow('The depot shared is busy. Try again shortly.');
  await tables.intents.delete({ depot: 'shared' });
});

it('writes again from the start if another writer got ahead during a stall', async () => {
  const { depot, tree } = await world.newDepot();
  const to = await tree.remoteHead();
  const pointer = { kind: 'branch', name: 'other' };
  const staleThenFresh = ['1'.repeat(40), null];
  await writeDepot(contextFor(world.app, SYSTEM), depot, ({ apply }) =>
    apply([{ moves: [{ pointer, from: staleThenFresh.shift(), to }], outcomes: [] }]),
  );
  expect(await tree.remoteHead('refs/heads/other')).toBe(to);
});
