import { describe, expect, it, onTestFinished } from 'vitest';
import { contextFor, SYSTEM } from '../../../core/context.ts';
import { PASSWORD, Person } from '../../../testing/person.ts';
import { reconfigure, sharedServer, startTestServer } from '../../../testing/test-server.ts';
import { createUser } from '../users/index.ts';
import { setUpFromSettings } from './commands.ts';
import { setupLink } from './queries.ts';

const world = sharedServer();

async function signIn(username, password = PASSWORD) {
  const reply = await world.visitor.send('POST', 'session', { username, password });
  const [Cookie] = reply.headers.get('set-cookie').split(';');
  return { reply, Cookie, csrf: reply.json.data.csrf };
}

describe('set-up', () => {
  it('needs the token from the link, and works once', async () => {
    const { app, url, visitor, stop } = await startTestServer({ admin_password: undefined });
    onTestFinished(stop);
    const token = new URL(await setupLink(contextFor(app, SYSTEM))).searchParams.get('token');
    const setUp = (User, token) =>
      visitor.send('POST', 'setup', {
        token,
        User,
        Email: `${User}@x`,
        Password: PASSWORD,
      });

    expect((await setUp('early', 'guess')).status).toBe(403);
    const replies = await Promise.all([setUp('first', token), setUp('second', token)]);
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 403]);

    const [{ id, isSuper }] = replies.find(({ status }) => status === 200).json.data.user;
    expect(isSuper).toBe(true);
    expect((await new Person(url, id).get('site')).site.requireLogin).toBe(true);
    expect(await setupLink(contextFor(app, SYSTEM))).toBeNull();
  });

  it('closes the site to visitors when it is done without its page', async () => {
    const { app, visitor, stop } = await startTestServer({ admin_password: undefined });
    onTestFinished(stop);
    const system = contextFor(app, SYSTEM);
    await createUser(system, { User: 'root', Email: 'root@x', Password: PASSWORD, role: 'super' });
    expect((await visitor.send('GET', 'reviews')).status).toBe(401);

    await app.database.tables.installation.update({}, { $set: { setupToken: 'again' } });
    await reconfigure(
      { app, admin: new Person(visitor.url, 'root') },
      { admin_password: PASSWORD },
    );
    await setUpFromSettings(system);
    expect((await new Person(visitor.url, 'admin').get('site')).site.requireLogin).toBe(true);
  });
});

describe('a session', () => {
  it('lives in a cookie that scripts cannot read, and writes only with its CSRF token', async () => {
    const { reply, Cookie, csrf } = await signIn('author');
    expect(reply.headers.get('set-cookie')).toMatch(/HttpOnly; SameSite=Lax/);

    const write = async (headers, fields = {}) =>
      (await world.visitor.send('POST', 'tokens', { name: 'x', ...fields }, { Cookie, ...headers }))
        .status;
    expect(await write({})).toBe(403);
    expect(await write({ 'X-CSRF-Token': 'wrong' })).toBe(403);
    expect(await write({ 'X-CSRF-Token': csrf, Origin: 'http://other.invalid' })).toBe(403);
    expect(await write({ 'X-CSRF-Token': csrf, Origin: world.url })).toBe(200);
    expect(await write({}, { _csrf: csrf })).toBe(200);
  });

  it('ends on sign-out, and others end when the password changes', async () => {
    await world.admin.addUser('roamer');
    const [here, there, gone] = [
      await signIn('roamer'),
      await signIn('roamer'),
      await signIn('roamer'),
    ];
    const send = ({ Cookie, csrf }, method, path, body) =>
      world.visitor.send(method, path, body, { Cookie, 'X-CSRF-Token': csrf });
    const statuses = () =>
      Promise.all(
        [here, there, gone].map(async (one) => (await send(one, 'GET', 'session')).status),
      );

    await send(gone, 'DELETE', 'session');
    expect(await statuses()).toEqual([200, 200, 401]);
    await send(here, 'PUT', 'users/roamer/password', {
      currentPassword: PASSWORD,
      password: 'another one',
    });
    expect(await statuses()).toEqual([200, 401, 401]);
  });

  it('that a token started ends with that token', async () => {
    const [{ id, token }] = (await world.author.post('tokens', { name: 'script' })).tokens;
    const { Cookie } = await signIn('author', token);
    await world.author.call('DELETE', `tokens/${id}`);
    expect((await world.visitor.send('GET', 'session', undefined, { Cookie })).status).toBe(401);
  });

  it('reaches the page as data that stays data', async () => {
    await world.admin.call('PATCH', 'users/admin', { fullName: '"><script>$&' });
    const { Cookie } = await signIn('admin');
    const page = await world.visitor.send('GET', '/reviews/1', undefined, { Cookie });
    expect(page.text).toContain('<body class="admin"');
    expect(page.text).toContain('&#34;&#62;&#60;script&#62;$&#38;');
    expect(page.headers.get('content-security-policy')).toContain("script-src 'self' 'nonce-");
  });
});

describe('requiring sign-in', () => {
  it('shuts visitors out of the API, Git and their open rooms at once', async () => {
    const { depot, id } = await world.newReview();
    const [visitor, member] = [await world.visitor.connect(), await world.reviewer.connect()];
    await visitor.subscribe(`review:${id}`);
    await member.subscribe(`review:${id}`);

    await world.admin.call('PATCH', 'site', { requireLogin: true });
    onTestFinished(() => world.admin.call('PATCH', 'site', { requireLogin: false }));
    await world.author.comment(id, 'Private now');

    await expect.poll(() => member.ofType('comment.added')).toHaveLength(1);
    await expect.poll(() => visitor.evictions).toMatchObject([{ room: `review:${id}`, code: 401 }]);
    expect(visitor.events).toEqual([]);
    expect(await visitor.subscribe('reviews')).toMatchObject({ ok: false, code: 401 });
    expect((await world.visitor.send('GET', `/api/v9/reviews/${id}`)).status).toBe(401);
    await expect(world.visitor.clone(depot)).rejects.toThrow('could not read Username');
    expect(await (await world.reviewer.clone(depot)).git('log', '--format=%s')).toBe('Start');
  });

  it('cannot be switched off in the app where a setting asks for it', async () => {
    const { admin, visitor, stop } = await startTestServer({ 'security.require_login': true });
    onTestFinished(stop);
    expect((await admin.send('PATCH', 'site', { requireLogin: false })).status).toBe(409);
    expect((await visitor.send('GET', 'reviews')).status).toBe(401);
    expect((await visitor.send('GET', '/healthz')).status).toBe(200);
  });
});
