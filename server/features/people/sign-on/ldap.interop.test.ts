import { afterAll, beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import { contextFor, SYSTEM } from '../../../core/context.ts';
import { BrowserSession } from '../../../testing/browser-session.ts';
import { freePort } from '../../../testing/free-port.ts';
import { PASSWORD, Person } from '../../../testing/person.ts';
import { SUFFIX, startSlapd } from '../../../testing/services/slapd.ts';
import { reconfigure, sharedServer } from '../../../testing/test-server.ts';
import { askDirectory } from './ldap.ts';
import { planLdapRecheck, recheckLdap } from './ldap-recheck.ts';

const slapd = await startSlapd();
const world = sharedServer();
const SECRET = 'dïrectory pass';
const WRONG = '401 The user name, password or token is wrong.';
const GROUPS = `ou=groups,${SUFFIX}`;

const configure = (ldap = {}) =>
  reconfigure(world, { log_level: 'error', ldap: { ...slapd.settings, ...ldap } });

beforeEach(() => configure());
afterAll(slapd.stop);

async function addPerson(uid, attributes = {}) {
  const cn = attributes.cn ?? `Outside ${uid}`;
  const dn = `cn=${cn.replace(',', '\\,')},ou=people,${SUFFIX}`;
  const entry = { uid, cn, sn: uid, mail: `${uid}@hive.test`, userPassword: SECRET };
  await slapd.root.add(dn, { objectClass: 'inetOrgPerson', ...entry, ...attributes });
  return dn;
}

async function addGroup(name, member) {
  await slapd.root.add(`cn=${name},${GROUPS}`, { objectClass: 'groupOfNames', member });
  return `cn=${name},${GROUPS}`;
}

const logIn = (name, password = SECRET) => new BrowserSession(world.url).logIn(name, password);
const userAfterLogin = async (name, password) => (await logIn(name, password)).user();
const refusal = (username, password = SECRET) =>
  world.visitor.refusal('POST', 'session', { username, password });

describe('signing in with LDAP', () => {
  it('makes an account, which follows the entry and not its name', async () => {
    const dn = `uid=zoë,ou=people,${SUFFIX}`;
    const entry = { cn: 'Zoë Outside', sn: 'Outside', userPassword: SECRET };
    await slapd.root.add(dn, { objectClass: 'inetOrgPerson', ...entry });
    expect(await userAfterLogin('ZOË')).toMatchObject({ id: 'zoë', FullName: 'Zoë Outside' });

    const renamed = `uid=renamed,ou=people,${SUFFIX}`;
    await slapd.root.modifyDN(dn, renamed);
    expect((await userAfterLogin('renamed')).id).toBe('zoë');

    await slapd.root.del(renamed);
    await addPerson('zoë', { mail: 'another@hive.test' });
    expect(await refusal('zoë')).toContain('409 An account with the name zoë exists');
  });

  it('refuses a wrong or empty password, and takes a name as text', async () => {
    await addPerson('exact');
    expect(await refusal('exact', 'wrong')).toBe(WRONG);
    expect(await askDirectory(world.app, { username: 'exact', password: '' })).toBeNull();
    for (const name of ['exa*', 'exact)(uid=exact', '$&', 'nobody\\'])
      expect(await refusal(name)).toBe(WRONG);
  });

  it('limits wrong passwords, however the name is spelled, and not right ones', async () => {
    await addPerson('target');
    for (let tries = 0; tries < 11; tries++) await logIn('target');
    for (let tries = 0; tries < 10; tries++) await refusal('target', `guess ${tries}`);
    expect(await refusal('Ｔarget')).toContain('429');
  });

  it('leaves the API and Git to tokens', async () => {
    await addPerson('pusher');
    const byToken = await (await logIn('pusher')).withToken();
    const byPassword = new Person(world.url, 'pusher', SECRET);
    expect(await byPassword.refusal('GET', 'session')).toContain('use a personal token');
    const tree = await byToken.clone((await world.newDepot()).depot);
    const review = await byToken.review(await tree.propose('By token', { 'a.txt': 'a' }));
    expect(review.author).toBe('pusher');
  });

  it('works over ldaps and without TLS, with a filter and attributes of your own', async () => {
    await addPerson('tuned', { displayName: 'Tuned Up' });
    const user_filter = '(|(uid={username})(mail={username}))';
    await configure({ url: slapd.secureUrl, user_filter, name_attribute: 'DISPLAYNAME' });
    expect(await userAfterLogin('tuned@hive.test')).toMatchObject({
      id: 'tuned',
      FullName: 'Tuned Up',
    });
    await configure({ start_tls: false, ca_file: undefined, id_attribute: 'entryuuid' });
    expect((await userAfterLogin('tuned')).id).toBe('tuned');
  });
});

describe('a local account', () => {
  it('is not taken over by its name or its address', async () => {
    await addPerson('admin');
    await addPerson('lookalike', { mail: 'author@example.com' });
    expect(await refusal('admin')).toContain('409 An account with the name admin exists');
    expect(await refusal('lookalike')).toContain('with the address author@example.com exists');
    expect((await userAfterLogin('admin', PASSWORD)).isSuper).toBe(true);
  });

  it('is linked by someone who has both passwords', async () => {
    await addPerson('r.viewer');
    const browser = await logIn('reviewer', PASSWORD);
    const link = { username: 'r.viewer', password: SECRET, currentPassword: PASSWORD };
    for (const field of ['password', 'currentPassword']) {
      const wrong = { ...link, [field]: 'guess' };
      expect(await browser.refusal('POST', 'identities/ldap', wrong)).toHaveProperty(field);
    }
    await browser.post('identities/ldap', link);
    expect((await userAfterLogin('r.viewer')).id).toBe('reviewer');

    await world.admin.post('users/reviewer/disable');
    expect(await refusal('r.viewer')).toBe('401 The account reviewer is disabled.');
  });
});

describe("the directory's groups", () => {
  it('are read from memberOf at each sign-in', async () => {
    const dn = await addPerson('worker');
    const [builders, keepers] = [await addGroup('builders', dn), await addGroup('keepers', dn)];
    const from = builders.toUpperCase().replaceAll(',', ', ');
    await configure({
      groups: [{ from, to: 'developers' }],
      admin_groups: [keepers],
      allowed_groups: [builders, keepers],
    });
    expect(await userAfterLogin('worker')).toMatchObject({ groups: ['developers'], isAdmin: true });

    await slapd.root.del(builders);
    expect(await userAfterLogin('worker')).toMatchObject({ groups: [], isAdmin: true });
    await slapd.root.del(keepers);
    expect(await refusal('worker')).toContain('in no group that may use Waggle');
  });

  it("are searched for by name or by DN, past the server's size limit", async () => {
    const dn = await addPerson('joiner', { cn: 'Joiner, Keen (QA)' });
    for (let count = 1; count <= 120; count++) await addGroup(`club${count}`, dn);
    const posix = `cn=unix,${GROUPS}`;
    await slapd.root.add(posix, {
      objectClass: 'posixGroup',
      gidNumber: '500',
      memberUid: 'joiner',
    });
    const groups = [
      { from: `cn=club120,${GROUPS}`, to: 'last-club' },
      { from: posix, to: 'unix' },
    ];
    await configure({ group_base: GROUPS, groups });
    expect((await userAfterLogin('joiner')).groups).toEqual(['last-club', 'unix']);
  });
});

describe('a directory that fails', () => {
  it('is named when it is down, and the administrator still logs in', async () => {
    const host = `127.0.0.1:${await freePort()}`;
    await configure({ url: `ldap://${host}` });
    expect(await refusal('anyone')).toContain(
      `503 Waggle cannot sign anyone in through Hive Directory (${host}): connect ECONNREFUSED`,
    );
    expect((await userAfterLogin('admin', PASSWORD)).isSuper).toBe(true);
  });

  it('is given up on in time', async () => {
    await configure({ timeout_seconds: 1 });
    slapd.freeze();
    onTestFinished(slapd.thaw);
    expect(await refusal('anyone')).toContain('it did not answer in 1 s');
  });

  it.each([
    [{ bind_password: 'wrong' }, 'does not accept ldap.bind_dn or ldap.bind_password'],
    [{ user_base: `ou=nowhere,${SUFFIX}` }, 'no entry at ldap.user_base'],
    [{ group_base: `ou=nowhere,${SUFFIX}`, admin_groups: ['x'] }, 'no entry at ldap.group_base'],
    [{ user_filter: '(|(uid={username})(sn=*))' }, 'finds several people'],
    [{ user_filter: '(uid={username}' }, 'ldap.user_filter'],
    [{ id_attribute: 'objectGUID' }, 'your entry has no objectGUID'],
    [{ ca_file: undefined }, 'self-signed certificate'],
    [{ ca_file: 'missing.pem' }, 'missing.pem'],
  ])('tells a bad setting by "$1"', async (settings, cause) => {
    const uid = crypto.randomUUID();
    await addPerson(uid);
    await configure(settings);
    expect(await refusal(uid)).toContain(cause);
  });
});

describe('the daily check', () => {
  const system = () => contextFor(world.app, SYSTEM);
  const recheck = () => recheckLdap.run(system(), {}, new AbortController().signal);
  const PAUSED = /^401 That token is paused: the LDAP directory no longer admits/;

  it('runs by itself once a day, and shuts out whoever is gone but not who is renamed', async () => {
    const [gone, moved] = [await addPerson('departed'), await addPerson('married')];
    const browser = await logIn('departed');
    const [program, kept] = [await browser.withToken(), await (await logIn('married')).withToken()];
    await slapd.root.del(gone);
    await slapd.root.modifyDN(moved, `cn=New Name,ou=people,${SUFFIX}`);
    // A namesake is someone else.
    await addPerson('departed');

    const { leases, tasks } = world.app.database.tables;
    await planLdapRecheck(system());
    await expect
      .poll(async () => (await leases.findOne({ id: 'ldap recheck' })).until - Date.now(), {
        timeout: 10_000,
      })
      .toBeGreaterThan(23 * 3_600_000);
    expect(await program.refusal('GET', 'session')).toMatch(PAUSED);
    expect(await browser.refusal('GET', 'session')).toMatch(/^401/);
    await kept.get('session');

    await planLdapRecheck(system());
    expect(await tasks.count({ type: 'ldap.recheck', attempts: 0 })).toBe(0);
  });

  it('follows groups and the filter, can be undone, and takes an outage for no answer', async () => {
    const group = await addGroup('chiefs', await addPerson('chief'));
    const program = await (await logIn('chief')).withToken();
    for (const stricter of [
      { allowed_groups: [`cn=none,${GROUPS}`] },
      { user_filter: '(&(uid={username})(sn=x))' },
    ]) {
      await configure(stricter);
      await recheck();
      expect(await program.refusal('GET', 'session')).toMatch(PAUSED);
      await configure({ admin_groups: [group], group_base: GROUPS });
      await recheck();
      expect((await program.get('session')).user[0].isAdmin).toBe(true);
    }

    await configure({ url: `ldap://127.0.0.1:${await freePort()}` });
    await expect(recheck()).rejects.toThrow('ECONNREFUSED');
    await program.get('session');
  });
});
