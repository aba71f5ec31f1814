import { describe, expect, it } from 'vitest';
import { needsCredentials } from '../../models/rules/repositories/depots.ts';
import { sharedServer } from '../testing/test-server.ts';

const world = sharedServer();
const statusFor = async (person, depot) => (await person.send('GET', `depots/${depot}`)).status;

describe('a key that asks for less access', () => {
  it('is obeyed when a depot is made, which outsiders never hear of', async () => {
    const { admin, author, reviewer } = world;
    const hook = { name: 'Depots', url: 'http://127.0.0.1:1/', events: 'depot.added' };
    const [{ id }] = (await reviewer.post('webhooks', hook)).webhooks;
    const { socket, subscribe, events } = await reviewer.connect();
    await subscribe('depots');

    await admin.post('depots', { name: 'vault', readers: ['AUTHOR'], writers: [] });
    await admin.post('depots', { name: 'plaza' });
    expect((await author.get('depots/vault')).depots).toMatchObject([{ canWrite: false }]);
    expect(await statusFor(reviewer, 'vault')).toBe(403);
    expect((await reviewer.get(`webhooks/${id}/deliveries`)).deliveries).toHaveLength(1);
    await expect.poll(() => JSON.stringify(events)).toContain('plaza');
    expect(JSON.stringify(events)).not.toContain('vault');
    socket.close();

    expect(await admin.refusal('POST', 'depots', { name: 'x', readers: 'nobody' })).toEqual({
      readers: 'There is no user nobody.',
    });
  });

  it('is obeyed when a depot is changed, and stays through later changes', async () => {
    const { admin, author, reviewer, visitor } = world;
    await admin.post('depots', { name: 'shed', requireLogin: true });
    await admin.call('PATCH', 'depots/shed', { readers: ['author'] });
    await admin.call('PATCH', 'depots/shed', { archived: true });
    expect([await statusFor(author, 'shed'), await statusFor(reviewer, 'shed')]).toEqual([
      200, 403,
    ]);
    await admin.call('PUT', 'depots/shed/access', { readers: null, writers: null });
    expect([await statusFor(reviewer, 'shed'), await statusFor(visitor, 'shed')]).toEqual([
      200, 401,
    ]);
  });

  it.each([
    ['POST', 'depots', { name: 'a', private: true }, 'private'],
    ['POST', 'depots', { name: 'a', public: false }, 'public'],
    ['POST', 'depots?readers=author', { name: 'a' }, 'readers'],
    ['PUT', 'depots/a/mirror', { url: 'http://127.0.0.1:1/', readers: [] }, 'readers'],
    ['POST', 'projects', { name: 'A', members: 'author', isPrivate: true }, 'isPrivate'],
    ['POST', 'projects', { name: 'A', private: false, Private: true }, 'Private'],
    ['POST', 'projects', { branches: [{ visibility: 'team' }] }, 'branches.0.visibility'],
    ['POST', 'tokens', { name: 'A', scopes: ['read'] }, 'scopes'],
    ['POST', 'tokens', { name: 'A', expires_in: 60 }, 'expires_in'],
    ['POST', 'walls/global/links', { name: 'A', expires: 2e9 }, 'expires'],
    ['POST', 'invitations', { email: 'a@b', depots: ['a'] }, 'depots'],
    ['POST', 'depots/a/mirror/hook', { ttl: 5 }, 'ttl'],
    ['PATCH', 'users/author', { disabled: true }, 'disabled'],
    ['PATCH', 'users/author', { access: 'read' }, 'access'],
    ['POST', 'reviews', { change: 1, private: '1' }, 'private'],
  ])('is refused by %s %s in %j', async (method, path, body, key) => {
    expect(Object.keys(await world.admin.refusal(method, path, body))).toEqual([key]);
  });

  it("is refused in Swarm's dialect, and as a push option", async () => {
    const group = { Group: 'quiet', Users: ['author'], config: { hidden: true } };
    const reply = await world.admin.send('POST', '/api/v9/groups', group);
    expect([reply.status, reply.text]).toEqual([400, expect.stringContaining('cannot limit')]);

    const { tree } = await world.newDepot();
    await tree.commit('Hush');
    expect((await tree.push('refs/for/main', '-o', 'private')).stderr).toContain('cannot limit');
  });

  it('is not seen in a reply that is sent back whole, nor in a harmless key', async () => {
    const { project } = await world.newProject({ private: true });
    for (const path of [`projects/${project}`, 'users/author', 'depots/vault']) {
      const [[thing]] = Object.values(await world.admin.get(path));
      await world.admin.call('PATCH', path, { ...thing, colour: 'red', confidential: false });
    }
    await world.admin.call('DELETE', `projects/${project}`, { private: true });
  });
});

it.each([
  ['git@example.com:team/app.git', true],
  ['ssh://example.com/app', true],
  ['https://example.com:8443/app.git', false],
  ['file:///srv/app', false],
  ['/srv/a:b', false],
  ['C:\\repositories\\app', false],
])('that reading %s takes credentials is %s', (url, verdict) => {
  expect(needsCredentials({ url, signIn: null })).toBe(verdict);
});
