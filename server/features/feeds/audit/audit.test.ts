import { describe, expect, it } from 'vitest';
import { Person } from '../../../testing/person.ts';
import { sharedServer } from '../../../testing/test-server.ts';

const world = sharedServer();

const entries = async (query, reader = world.admin) => (await reader.get(`audit?${query}`)).entries;

describe('the audit log', () => {
  it('tells who changed a right, from what to what, and leaves out the rest', async () => {
    await world.admin.post('groups', { name: 'crew', users: ['author'], owners: ['reviewer'] });
    await world.reviewer.call('PATCH', 'groups/crew', { users: ['reviewer'] });
    await world.reviewer.call('PATCH', 'groups/crew', { description: 'No right changes' });
    await world.admin.call('DELETE', 'groups/crew');
    expect(await entries('kind=group')).toMatchObject([
      { user: 'admin', action: 'removed', name: 'crew' },
      {
        user: 'reviewer',
        action: 'changed',
        changes: [{ field: 'members', before: ['author'], after: ['reviewer'] }],
      },
      { user: 'admin', action: 'added' },
    ]);
    expect(await entries('user=reviewer&name=CRE')).toHaveLength(1);
  });

  it('keeps accounts, tokens, rules and obliterations, and none of their secrets', async () => {
    const { id, depot } = await world.newReview();
    const [{ token }] = (await world.author.post('tokens', { name: 'Laptop' })).tokens;
    const call = { url: 'https://ci.example.com/swordfish' };
    await world.admin.post('testdefinitions', { name: 'Unit', owners: ['admin'], ...call });
    await world.admin.post('workflows', { name: 'Careful', owners: ['admin'] });
    await world.admin.call('PUT', `depots/${depot}/access`, { readers: [], writers: ['author'] });
    await world.admin.call('PATCH', 'settings', { reviews: { disable_commit: true } });
    await world.admin.call('DELETE', `reviews/${id}`);

    const all = await entries('');
    expect(all.slice(0, 6).map(({ action, kind }) => `${action} ${kind}`)).toEqual([
      'obliterated review',
      'changed settings',
      'changed depot',
      'added workflow',
      'added test',
      'added token',
    ]);
    expect(JSON.stringify(all)).not.toMatch(new RegExp(`swordfish|${token}`));
    expect(await entries('kind=user&name=author')).toMatchObject([{ action: 'added' }]);
  });

  it('keeps a private project from an administrator outside it', async () => {
    const manager = await world.admin.addUser('manager', 'admin');
    await world.author.post('projects', { name: 'Hush', private: true, members: ['author'] });
    expect(await entries('kind=project')).toMatchObject([{ name: 'Hush' }]);
    expect(await entries('kind=project', manager)).toEqual([]);
  });
});

it("names a workflow's tests", async () => {
  const owners = ['admin'];
  const definition = { name: 'Lint', owners, url: 'https://ci.example.com/' };
  const [{ id }] = (await world.admin.post('testdefinitions', definition)).testdefinitions;
  await world.admin.post('workflows', { name: 'Tidy', owners, tests: [{ id, event: 'onUpdate' }] });
  expect(JSON.stringify(await entries('kind=workflow&name=Tidy'))).toContain('Lint (onUpdate');
});

it('has failed sign-ins once for each address, and only those of an account', async () => {
  const refused = async () =>
    (await entries('kind=user')).filter(({ action }) => action === 'refused');
  const fail = (user) => new Person(world.url, user, 'wrong').send('GET', 'session');
  await fail('author');
  await expect.poll(refused).toMatchObject([{ name: 'author', changes: [{ field: 'address' }] }]);
  await fail('author');
  await fail('my secret');
  await world.visitor.send('POST', 'session', { username: 'reviewer', password: 'wrong' });
  await expect.poll(refused).toMatchObject([{ name: 'reviewer' }, { name: 'author' }]);
});
