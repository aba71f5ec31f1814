import { afterAll, beforeAll, beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import { addSignInTimes } from '../../../../models/db/migrations/sign-in-times.ts';
import { DAY } from '../../../../models/rules/durations.ts';
import { now } from '../../../core/clock.ts';
import { contextFor, SYSTEM } from '../../../core/context.ts';
import { transact } from '../../../core/transact.ts';
import { BrowserSession } from '../../../testing/browser-session.ts';
import { PASSWORD, Person } from '../../../testing/person.ts';
import { startIdentityProvider } from '../../../testing/services/identity-provider.ts';
import { startMailbox } from '../../../testing/services/mailbox.ts';
import { reconfigure, sharedServer } from '../../../testing/test-server.ts';
import { storeOutsideUser } from '../users/index.ts';

const provider = await startIdentityProvider();
const server = sharedServer();
const FINISH = 'session/oidc/finish';
const confirmed = { currentPassword: PASSWORD };

const serve = () => provider.serve([server.url]);

beforeAll(serve);
beforeEach(() => configure());
afterAll(provider.stop);

const configure = (oidc = {}) =>
  reconfigure(server, {
    log_level: 'error',
    oidc: { ...provider.settings, allowed_domains: ['hive.test'], ...oidc },
  });

/** Makes someone known to the provider, and returns their subject. */
function known(name, claims = {}) {
  const subject = `id-of-${name}`;
  const profile = { preferred_username: name, name: `Outside ${name}`, email: `${name}@hive.test` };
  provider.accounts[subject] = { ...profile, email_verified: true, ...claims };
  return subject;
}

async function comeBack(subject, browser = new BrowserSession(server.url), start = 'session/oidc') {
  const { url } = await browser.post(start, confirmed);
  return { browser, query: await provider.pass(browser, url, subject) };
}

async function signIn(subject, ...rest) {
  const { browser, query } = await comeBack(subject, ...rest);
  await browser.post(FINISH, { query });
  return browser;
}

async function refusalOf(subject, ...rest) {
  const { browser, query } = await comeBack(subject, ...rest);
  return browser.refusal('POST', FINISH, { query });
}

async function localUser(id) {
  await server.admin.addUser(id);
  return new BrowserSession(server.url).logIn(id);
}

describe('signing in with OpenID Connect', () => {
  it('makes an account, and finds it again after name and address have changed', async () => {
    const subject = known('ada', { preferred_username: 'Ada.Ü@corp.test' });
    const first = await signIn(subject);
    expect(await first.user()).toMatchObject({
      id: 'Ada.Ü',
      FullName: 'Outside ada',
      Email: 'ada@hive.test',
      isAdmin: false,
    });

    known('ada', { preferred_username: 'admin', email: 'admin@waggle.invalid' });
    expect((await (await signIn(subject)).user()).id).toBe('Ada.Ü');
  });

  it('ends the session after session_hours, and serves programs by token', async () => {
    await configure({ session_hours: 2 });
    const browser = await signIn(known('brief'));
    const { expires } = await server.app.database.tables.sessions.findOne({ user: 'brief' });
    expect((expires - Date.now()) / 3_600_000).toBeCloseTo(2, 1);

    expect(await new Person(server.url, 'brief').refusal('GET', 'session')).toContain(
      'use a personal token',
    );
    expect((await (await browser.withToken()).get('session')).user[0].id).toBe('brief');
    expect(await browser.refusal('POST', 'second-factor', {})).toContain('password of its own');
  });

  it('takes no address that the provider has not verified', async () => {
    await configure({ allowed_groups: ['staff'] });
    const browser = await signIn(known('unsure', { email_verified: false, groups: ['staff'] }));
    expect((await browser.user()).Email).toBe('');
  });

  it('works with claims in the ID token, and with a provider that takes only a Basic header', async () => {
    onTestFinished(serve);
    provider.serve([server.url], {
      conformIdTokenClaims: false,
      features: { userinfo: { enabled: false }, devInteractions: { enabled: false } },
      clientAuthMethods: ['client_secret_basic'],
    });
    expect((await (await signIn(known('plain'))).user()).Email).toBe('plain@hive.test');
  });

  it('finishes only once, and only in the browser that began', async () => {
    const { browser, query } = await comeBack(known('once'));
    const other = new BrowserSession(server.url);
    expect(await other.refusal('POST', FINISH, { query })).toContain(
      'did not begin in this browser',
    );
    await other.post('session/oidc');
    expect(await other.refusal('POST', FINISH, { query })).toContain(
      'did not begin in this browser',
    );

    await browser.post(FINISH, { query });
    expect(await browser.refusal('POST', FINISH, { query })).toContain('That sign-in is over');
  });

  it("passes on the provider's refusal", async () => {
    expect(await refusalOf('nobody')).toBe('403 Hive ID did not sign you in: No such account.');
  });

  it('refuses a disabled account', async () => {
    await signIn(known('left'));
    await server.admin.post('users/left/disable');
    expect(await refusalOf(known('left'))).toBe('401 The account left is disabled.');
  });
});

describe('a newcomer', () => {
  const WAITS = /^403 .*An administrator has been asked to admit you/;
  const waiting = async (name) =>
    (await server.admin.get('newcomers')).newcomers.filter((one) => one.name === name);

  it('has no account until an administrator admits them, who is told once', async () => {
    const mailbox = await startMailbox();
    onTestFinished(mailbox.close);
    await reconfigure(server, { oidc: provider.settings, mail: { smtp_url: mailbox.url } });
    const subject = known('caller');
    expect(await refusalOf(subject)).toMatch(WAITS);
    expect(await refusalOf(subject)).toMatch(WAITS);
    expect((await server.admin.send('GET', 'users/caller')).status).toBe(404);
    const [{ id, email }, ...twins] = await waiting('caller');
    expect([email, twins]).toEqual(['caller@hive.test', []]);

    await server.admin.post(`newcomers/${id}/admit`);
    expect((await (await signIn(subject)).user()).id).toBe('caller');
    expect(await waiting('caller')).toEqual([]);
    await expect
      .poll(() => mailbox.mails.map(({ subject }) => subject).sort())
      .toEqual(['[Waggle] Someone is waiting for an account', '[Waggle] Your account is ready']);
  });

  it('claims an imported account by its verified address, and by its name only once admitted', async () => {
    await transact(contextFor(server.app, SYSTEM), async (tx) => {
      for (const [id, email] of [
        ['octo', 'cat@hive.test'],
        ['namesake', null],
      ])
        await storeOutsideUser(tx, { id, fullName: id, emails: [], unclaimed: { email } });
    });
    expect((await (await signIn(known('cat'))).user()).id).toBe('octo');

    expect(await refusalOf(known('namesake'))).toMatch(WAITS);
    const [{ id, claims }] = await waiting('namesake');
    expect(claims).toBe('namesake');
    await server.admin.post(`newcomers/${id}/admit`);
    const user = await (await signIn(known('namesake'))).user();
    expect([user.id, user.unclaimed]).toEqual(['namesake', undefined]);
  });

  it.each([
    ['lookalike', { email: 'x@evilhive.test' }],
    ['subdomain', { email: 'x@guests.hive.test' }],
    ['twofold', { email: 'x@hive.test@other.test' }],
    ['unverified', { email_verified: false }],
    ['unvouched', { email_verified: undefined }],
  ])('is not admitted by the domain of a %s address', async (name, claims) => {
    expect(await refusalOf(known(name, claims))).toMatch(WAITS);
    await server.admin.call('DELETE', `newcomers/${(await waiting(name))[0].id}`);
    expect(await waiting(name)).toEqual([]);
  });
});

describe('the tokens of someone who has not signed in for long', () => {
  const signedInDaysAgo = (id, days) =>
    transact(contextFor(server.app, SYSTEM), async ({ db }) => {
      const [identity] = (await db.users.findOne({ id })).identities;
      const identities = [{ ...identity, signedIn: now() - days * DAY }];
      await db.users.update({ id }, { $set: { identities } });
    });

  it('pause with their sessions and webhooks, say why, and resume at a sign-in', async () => {
    const program = await (await signIn(known('away'))).withToken();
    const hook = { name: 'Depots', url: 'http://127.0.0.1:1/', events: 'depot.added' };
    const [{ id }] = (await program.post('webhooks', hook)).webhooks;
    await signedInDaysAgo('away', 29);
    const byToken = await new BrowserSession(server.url).logIn('away', program.secret);

    await configure({ token_days: 28 });
    const reason = 'away has not signed in with single sign-on for 28 days';
    expect(await program.refusal('GET', 'session')).toContain(
      `401 That token is paused: ${reason}`,
    );
    expect(await byToken.refusal('GET', 'session')).toMatch(/^401/);
    await server.admin.post('depots', { name: 'unheard' });
    await expect
      .poll(() => server.app.database.tables.deliveries.findOne({ webhook: id }))
      .toMatchObject({ problem: expect.stringContaining(reason) });

    await signIn(known('away'));
    await program.get('session');
  });

  it('count from the upgrade, if no sign-in was recorded', async () => {
    await signIn(known('veteran'));
    const { native, tables } = server.app.database;
    await native
      .collection('users')
      .updateOne({ id: 'veteran' }, { $unset: { 'identities.0.signedIn': 1 } });
    await addSignInTimes(native);
    const { identities } = await tables.users.findOne({ id: 'veteran' });
    expect(now() - identities[0].signedIn).toBeLessThan(60);
  });
});

describe('a local account', () => {
  it('is not taken over by its name or its address', async () => {
    expect(await refusalOf(known('ADMIN'))).toContain('409 An account with the name ADMIN exists');
    const byAddress = known('other', { email: 'Admin@waggle.invalid', email_verified: true });
    expect(await refusalOf(byAddress)).toContain('with the address admin@waggle.invalid exists');
    expect((await server.admin.get('users/admin/sign-on')).identities).toEqual([]);
  });

  it('is linked by its owner, and then keeps its password for the login form alone', async () => {
    const owner = await localUser('owner');
    const program = new Person(server.url, 'owner');
    const subject = known('owner');
    expect(
      await owner.refusal('POST', 'identities/oidc', { currentPassword: 'guess' }),
    ).toHaveProperty('currentPassword');
    await signIn(subject, owner, 'identities/oidc');

    expect((await (await signIn(subject)).user()).id).toBe('owner');
    expect(await program.refusal('GET', 'session')).toContain('Use a personal token');
    await new BrowserSession(server.url).logIn('owner');
    expect(await refusalOf(subject, await localUser('rival'), 'identities/oidc')).toBe(
      '409 owner at Hive ID is linked to the account owner.',
    );

    await owner.call('DELETE', 'users/owner/identities/oidc', confirmed);
    expect(await refusalOf(subject)).toContain('exists already');
    await program.get('session');
    const { entries } = await server.admin.get('audit?kind=user&name=owner');
    expect(entries.slice(0, 2).map(({ changes }) => changes[0])).toMatchObject([
      { field: 'identities', before: ['owner (oidc)'], after: [] },
      { field: 'identities', before: [], after: ['owner (oidc)'] },
    ]);
  });

  it('is not linked once its owner has logged out', async () => {
    const { browser, query } = await comeBack(
      known('gone'),
      await localUser('gone'),
      'identities/oidc',
    );
    await browser.call('DELETE', 'session');
    expect(await browser.refusal('POST', FINISH, { query })).toContain('nothing was linked');
  });

  it('is what an outside one becomes, with a password and without its identity', async () => {
    await signIn(known('mover'));
    const identity = 'users/mover/identities/oidc';
    expect(await server.admin.refusal('DELETE', identity)).toContain('the only way into mover');
    await server.admin.call('PUT', 'users/mover/password', { password: PASSWORD });
    await server.admin.call('DELETE', identity);
    await new Person(server.url, 'mover').get('session');
  });
});

describe("the provider's groups", () => {
  it('decide mapped groups and the role at each sign-in, and leave other groups alone', async () => {
    const groups = [
      { from: '/eng/web', to: 'developers' },
      { from: '/eng/core', to: 'developers' },
      { from: '/qa', to: 'testers' },
    ];
    await configure({ groups, admin_groups: ['/ops'] });
    const browser = await signIn(known('bee', { groups: ['/eng/core', '/ops', '/unmapped'] }));
    expect(await browser.user()).toMatchObject({
      groups: ['developers'],
      isAdmin: true,
      isSuper: false,
    });

    await server.admin.post('groups', { name: 'Choir', users: ['bee'] });
    await signIn(known('bee', { groups: '/qa' }));
    expect(await browser.user()).toMatchObject({ groups: ['choir', 'testers'], isAdmin: false });

    await server.admin.call('PATCH', 'users/bee', { role: 'super' });
    await signIn(known('bee'));
    expect(await browser.user()).toMatchObject({ groups: ['choir'], isSuper: true });
  });

  it('can decide who gets in, also from a nested claim', async () => {
    await configure({
      allowed_domains: [],
      allowed_groups: ['staff'],
      groups_claim: 'realm.roles',
    });
    expect(await refusalOf(known('guest', { groups: ['staff'] }))).toContain(
      'in no group that may use Waggle',
    );
    expect((await server.admin.send('GET', 'users/guest')).status).toBe(404);
    await signIn(known('guest', { realm: { roles: ['staff'] } }));
  });

  it('are not taken to be empty when the provider only points to them', async () => {
    await configure({ admin_groups: ['ops'] });
    const elsewhere = {
      _claim_names: { groups: 'src1' },
      _claim_sources: { src1: { endpoint: provider.settings.issuer } },
    };
    expect(await refusalOf(known('busy', elsewhere))).toContain('did not send your groups');
  });

  it('make no account where create_accounts is off', async () => {
    await configure({ create_accounts: false });
    expect(await refusalOf(known('new'))).toContain('403 No account is linked to new.');
  });
});

describe('a provider that fails', () => {
  const start = () => server.visitor.refusal('POST', 'session/oidc');

  it('is named when it is down, and the administrator still logs in', async () => {
    const dead = await startIdentityProvider();
    await dead.stop();
    await configure(dead.settings);
    expect(await start()).toContain(
      `503 Waggle cannot sign anyone in through Hive ID (${dead.host}): connect ECONNREFUSED`,
    );
    expect((await (await new BrowserSession(server.url).logIn('admin')).user()).isSuper).toBe(true);
  });

  it('is given up on in time', async () => {
    await configure({ timeout_seconds: 1 });
    onTestFinished(serve);
    provider.hang();
    expect(await start()).toMatch(/^503 .*Hive ID.*timeout/);
  });

  it('shows a wrong issuer or secret for what it is', async () => {
    await configure({ issuer: `${provider.settings.issuer}/realms/none` });
    expect(await start()).toContain('answered with the status 404');
    await configure({ client_secret: 'wrong' });
    expect(await refusalOf(known('early'))).toContain('client authentication failed');
  });
});

describe('the settings', () => {
  it('refuse a typo and plain HTTP, and show no secret', async () => {
    await expect(configure({ clientid: 'x' })).rejects.toThrow(/oidc.clientid.*no such key/);
    await expect(configure({ issuer: 'http://id.example.com' })).rejects.toThrow(
      'Must be an https address',
    );

    await configure({ client_secret: 'hush-hush', groups: [{ from: 'a', to: 'b' }] });
    for (const path of ['info/runtime', 'audit?kind=settings', '/']) {
      const { status, text } = await server.admin.send('GET', path);
      expect([status, text.includes('hush-hush')]).toEqual([200, false]);
    }
    expect((await server.admin.send('GET', 'info/runtime')).text).toContain('a → b');
  });
});
