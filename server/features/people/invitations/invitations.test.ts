import { afterAll, describe, expect, it, vi } from 'vitest';
import { PASSWORD, Person } from '../../../testing/person.ts';
import { startMailbox } from '../../../testing/services/mailbox.ts';
import { sharedServer } from '../../../testing/test-server.ts';

const mailbox = await startMailbox();
const world = sharedServer({ mail: { smtp_url: mailbox.url } });
afterAll(mailbox.close);

async function tokenMailedTo(user, page) {
  const mail = await vi.waitUntil(() => mailbox.of(user).at(-1), { timeout: 20_000 });
  return mail.text.match(new RegExp(`${world.url}/${page}/(\\S+)`))[1];
}

const accept = (token, User) => ['POST', 'invitations/accept', { token, User, Password: PASSWORD }];

describe('an invitation', () => {
  it('makes one account, with the address and role that it names', async () => {
    await world.admin.post('invitations', { email: ' Guest@Example.com ', role: 'admin' });
    const token = await tokenMailedTo('guest', 'join');
    expect(await world.visitor.refusal(...accept(token, 'author'))).toHaveProperty('User');

    expect(await world.visitor.get(`invitations/open/${token}`)).toEqual({ account: null });
    await world.visitor.call(...accept(token, 'guest'));
    expect(await world.visitor.refusal('GET', `invitations/open/${token}`)).toMatch(/been used/);
    const [user] = (await new Person(world.url, 'guest').get('session')).user;
    expect(user).toMatchObject({ Email: 'guest@example.com', isAdmin: true });
    expect(await world.visitor.refusal(...accept(token, 'again'))).toMatch(/^403 .*been used/);
  });

  it('ends when it is taken back, or its sender loses the right', async () => {
    const manager = await world.admin.addUser('manager', 'admin');
    const invite = async (email) => {
      const { link, invitations } = await manager.post('invitations', { email });
      return { id: invitations[0].id, token: link.split('/').at(-1) };
    };
    const [first, second] = [await invite('a@example.com'), await invite('b@example.com')];

    await manager.call('DELETE', `invitations/${first.id}`);
    expect(await world.visitor.refusal(...accept(first.token, 'a'))).toMatch(/^403/);
    await world.admin.call('PATCH', 'users/manager', { role: 'user' });
    expect(await world.visitor.refusal(...accept(second.token, 'b'))).toMatch(/^403/);
  });

  it('says so when the mail server refuses it', async () => {
    mailbox.refuse = (address) => (address === 'typo@example.com' ? 550 : undefined);
    expect(await world.admin.post('invitations', { email: 'typo@example.com' })).toMatchObject({
      isMailed: false,
      mailProblem: expect.stringMatching(/was not accepted.*550/),
    });
  });

  it('is refused for an address that has an account', async () => {
    expect(
      await world.admin.refusal('POST', 'invitations', { email: 'author@example.com' }),
    ).toEqual({ email: 'author@example.com belongs to the account author.' });
  });
});

describe('a password reset', () => {
  it('works once, and tells nothing about who has an account', async () => {
    const ask = async (user) =>
      (await world.visitor.send('POST', 'password-resets', { user })).text;
    expect(await ask('Reviewer@example.com')).toBe(await ask('nobody'));
    const finish = {
      token: await tokenMailedTo('reviewer', 'reset-password'),
      password: 'a new password',
    };

    await world.visitor.post('password-resets/finish', finish);
    expect((await world.admin.get('audit')).entries[0]).toMatchObject({
      user: 'reviewer',
      name: 'reviewer',
    });
    expect(await world.visitor.refusal('GET', `password-resets/${finish.token}`)).toMatch(/^403/);
    expect((await world.reviewer.send('GET', 'session')).status).toBe(401);
    expect(
      (await new Person(world.url, 'reviewer', finish.password).send('GET', 'session')).status,
    ).toBe(200);
    expect(await world.visitor.refusal('POST', 'password-resets/finish', finish)).toMatch(/^403/);
  });

  it('ends when the account gets another main address', async () => {
    await world.visitor.post('password-resets', { user: 'author' });
    const token = await tokenMailedTo('author', 'reset-password');
    await world.admin.call('PATCH', 'users/author', { emails: ['moved@example.com'] });
    const finish = { token, password: 'a new password' };
    expect(await world.visitor.refusal('POST', 'password-resets/finish', finish)).toMatch(/^403/);
  });
});
