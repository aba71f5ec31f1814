import { describe, expect, it } from 'vitest';
import { PASSWORD, Person } from '../../../testing/person.ts';
import { sharedServer } from '../../../testing/test-server.ts';

const world = sharedServer();

const account = (User, more = {}) => ({
  User,
  Email: `${User}@example.org`,
  Password: PASSWORD,
  ...more,
});

describe('an account', () => {
  it('has a name and an address that no other has, in any letter case', async () => {
    const create = async (body) => (await world.admin.send('POST', 'users', body)).json.messages;
    expect(await create(account('AUTHOR'))).toHaveProperty('User');
    expect(await create(account('twin', { Email: 'Author@Example.com' }))).toHaveProperty('Email');
    expect(await create(account('short', { Password: 'abc' }))).toHaveProperty('Password');
    expect(await create(account('a:b'))).toHaveProperty('User');
  });

  it('is made once when asked for twice at the same moment', async () => {
    const replies = await Promise.all(
      [1, 2].map(() => world.admin.send('POST', 'users', account('race'))),
    );
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 400]);
  });

  it('shows its address to those signed in, and its password to nobody', async () => {
    expect((await world.visitor.send('GET', 'users')).text).not.toContain('@');
    const reply = await world.reviewer.send('GET', 'users/author');
    expect(reply.json.data.users[0].email).toBe('author@example.com');
    expect(reply.text).not.toMatch(/argon|hash/i);
  });

  it('needs its current password to get a new one', async () => {
    const person = await world.admin.addUser('changer');
    const change = (currentPassword) =>
      person.send('PUT', 'users/changer/password', { password: 'nouveau café', currentPassword });
    expect((await change('guess')).json.messages).toHaveProperty('currentPassword');
    expect((await change(PASSWORD)).status).toBe(200);

    expect((await person.send('GET', 'session')).status).toBe(401);
    const typedElsewhere = new Person(world.url, 'Changer', 'nouveau café'.normalize('NFD'));
    expect((await typedElsewhere.get('session')).user[0].id).toBe('changer');
  });
});

describe('roles', () => {
  it('keep an administrator from raising anyone, or taking over a super user', async () => {
    const deputy = await world.admin.addUser('deputy', 'admin');
    await deputy.addUser('hired');
    await deputy.call('PUT', 'users/hired/password', { password: 'reset by deputy' });

    const refused = [
      await deputy.send('POST', 'users', account('boss', { role: 'super' })),
      await deputy.send('PATCH', 'users/deputy', { role: 'super' }),
      await deputy.send('PUT', 'users/admin/password', { password: 'taken over' }),
      await world.author.send('PATCH', 'users/reviewer', { fullName: 'Renamed' }),
    ];
    expect(refused.map(({ status }) => status)).toEqual([403, 403, 403, 403]);
  });

  it('always leave one super user', async () => {
    expect((await world.admin.send('PATCH', 'users/admin', { role: 'user' })).status).toBe(409);
  });
});

describe('a personal token', () => {
  it('is shown once, works only for its owner, and stops when revoked', async () => {
    const [{ id, token }] = (await world.author.post('tokens', { name: 'laptop' })).tokens;
    const status = async (user) =>
      (await new Person(world.url, user, token).send('GET', 'session')).status;

    expect([await status('author'), await status('reviewer')]).toEqual([200, 401]);
    expect((await world.author.get('tokens')).tokens).toEqual([
      {
        id,
        user: 'author',
        name: 'laptop',
        readOnly: false,
        depots: null,
        expires: null,
        created: expect.any(Number),
        lastUsed: expect.any(Number),
      },
    ]);
    expect((await world.reviewer.send('DELETE', `tokens/${id}`)).status).toBe(404);
    await world.author.call('DELETE', `tokens/${id}`);
    expect(await status('author')).toBe(401);
  });
});

describe('guessing a password', () => {
  it('is stopped after ten tries, even all at once, and only for that account', async () => {
    const target = await world.admin.addUser('target');
    const guesses = await Promise.all(
      Array.from({ length: 15 }, (_, n) =>
        new Person(world.url, 'target', `${n}`).send('GET', 'session'),
      ),
    );
    expect(guesses.filter(({ status }) => status === 401)).toHaveLength(10);
    expect((await target.send('GET', 'session')).text).toContain('the limit is 10 a minute');
    expect((await world.author.send('GET', 'session')).status).toBe(200);
  });
});
