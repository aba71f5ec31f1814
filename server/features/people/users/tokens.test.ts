import { describe, expect, it, onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { unindexed } from '../../../../models/db/unindexed.ts';
import { Person } from '../../../testing/person.ts';
import { sharedServer } from '../../../testing/test-server.ts';
import { documentsUrl } from '../../../testing/typist.ts';

const world = sharedServer();

async function withToken(person, limits, path = 'tokens') {
  const [{ user, token }] = (await person.post(path, { name: 'Limited', ...limits })).tokens;
  return new Person(world.url, user, token);
}

async function connected(person) {
  const connection = await person.connect();
  onTestFinished(() => connection.socket.close());
  return connection;
}

/** The status with which a Yjs connection is answered. */
function joinEdit(person, edit) {
  const socket = new WebSocket(`${documentsUrl(person)}/${edit}`, { headers: person.headers });
  onTestFinished(() => socket.terminate());
  return new Promise((resolve) =>
    socket
      .on('open', () => resolve(101))
      .on('error', () => undefined)
      .on('unexpected-response', (_request, { statusCode }) => resolve(statusCode)),
  );
}

async function reviewWithEdit() {
  const made = await world.newReview();
  const [{ id: edit }] = (await world.author.post('edits', { path: made.file })).edits;
  return { ...made, edit };
}

const logIn = ({ id, secret }) =>
  world.visitor.refusal('POST', 'session', { username: id, password: secret });

describe('a token', () => {
  it('that is read-only reads, and writes by no way', async () => {
    const { id, depot, edit } = await reviewWithEdit();
    const reader = await withToken(world.author, { readOnly: true });
    expect((await reader.review(id)).transitions).toEqual([]);
    expect((await (await connected(reader)).subscribe(`review:${id}`)).ok).toBe(true);
    expect(await reader.refusal('POST', `reviews/${id}/comments`, { body: 'Hm' })).toBe(
      '403 This token is read-only.',
    );
    expect((await reader.send('POST', `/reviews/${id}/vote/up`)).status).toBe(403);
    const tree = await reader.clone(depot);
    await tree.commit('Try');
    expect((await tree.push('refs/for/main')).stderr).toContain('403');
    expect(await joinEdit(reader, edit)).toBe(403);
  });

  it("for one depot works there, and has none of its administrator's reach", async () => {
    const [own, other] = [await reviewWithEdit(), await reviewWithEdit()];
    const narrow = await withToken(world.admin, { depots: own.depot });
    await narrow.comment(own.id, 'Here');
    expect((await narrow.get('reviews')).reviews.map(({ id }) => id)).toEqual([own.id]);
    for (const list of ['depots', 'changes', 'activity', 'edits', 'search?q=shout']) {
      expect(JSON.stringify(await narrow.get(list)), list).not.toContain(other.depot);
    }
    const refs = `/git/${other.depot}.git/info/refs?service=git-upload-pack`;
    expect((await narrow.send('GET', refs)).status).toBe(403);
    expect([await joinEdit(narrow, own.edit), await joinEdit(narrow, other.edit)]).toEqual([
      101, 403,
    ]);
    expect(await (await connected(narrow)).subscribe(`review:${other.id}`)).toMatchObject({
      ok: false,
    });
    expect(await narrow.refusal('GET', 'site')).toMatch(/^403/);
    expect(await narrow.refusal('PATCH', 'users/admin', { emails: ['x@example.com'] })).toMatch(
      /limited to some depots/,
    );
  });

  it('that expires is traded for nothing lasting, and then opens nothing', async () => {
    const { id, depot, edit } = await reviewWithEdit();
    const brief = await withToken(world.author, { expires: Math.floor(Date.now() / 1000) + 3 });
    const { subscribe, evictions, events } = await connected(brief);
    expect((await subscribe(`review:${id}`)).ok).toBe(true);
    expect(await brief.refusal('POST', 'tokens', { name: 'Wider' })).toMatch(/^403/);
    expect(await brief.refusal('GET', 'webhooks')).toMatch(/^403/);
    expect(await logIn(brief)).toMatch(/^403 A token with limits cannot log in/);

    await expect
      .poll(async () => (await brief.send('GET', 'reviews')).text, { timeout: 10_000 })
      .toContain('That token has expired.');
    await world.reviewer.comment(id, 'Too late');
    await expect.poll(() => evictions).toMatchObject([{ code: 401 }]);
    expect(JSON.stringify(events)).not.toContain('Too late');
    expect(
      (await brief.send('GET', `/git/${depot}.git/info/refs?service=git-upload-pack`)).status,
    ).toBe(401);
    expect(await joinEdit(brief, edit)).toBe(401);
  });

  it('that expires opens no other way in: no account, role, address, password or link', async () => {
    const brief = await withToken(world.admin, { expires: Math.floor(Date.now() / 1000) + 3600 });
    await world.admin.addUser('dormant');
    await brief.post('users/dormant/disable');
    const refused = [
      ['POST', 'users', { User: 'heir', Email: 'heir@example.com', Password: 'long enough' }],
      ['POST', 'serviceaccounts', { User: 'heir' }],
      ['POST', 'invitations', { email: 'heir@example.com' }],
      ['POST', 'users/dormant/enable'],
      ['PATCH', 'users/reviewer', { role: 'admin' }],
      ['PATCH', 'settings', { mail: { smtp_url: 'smtp://127.0.0.1:1' } }],
      ['POST', 'depots/any/mirror/hook'],
      ['PATCH', 'users/admin', { emails: ['resets@example.com'] }],
      ['PUT', 'users/reviewer/password', { password: 'long enough' }],
      ['POST', 'walls/global/links', { name: 'Lobby' }],
    ];
    for (const call of refused) {
      expect(await brief.refusal(...call), call[1]).toMatch(/^403 .*limited token/);
    }
    await brief.call('PATCH', 'users/reviewer', { emails: ['reviewer@example.com'], away: null });
  });

  it('for one depot asks for the review of a branch there, and releases its locks', async () => {
    const [{ depot, tree }, other] = [await world.newDepot(), await world.newDepot()];
    await tree.commit('Topic', { 'a.txt': 'a\n' });
    await tree.push('refs/heads/topic');
    const narrow = await withToken(world.author, { depots: depot });
    const branches = { base: 'main', head: 'topic' };
    await narrow.post(`depots/${depot}/reviews`, branches);
    expect(await narrow.refusal('POST', `depots/${other.depot}/reviews`, branches)).toMatch(/^403/);

    const { json } = await narrow.send('POST', `/git/${depot}.git/info/lfs/locks`, { path: 'a' });
    await narrow.call('DELETE', `depots/${depot}/locks/${json.lock.id}`);
    expect(await narrow.refusal('POST', `depots/${depot}/mirror/fetch`)).toContain('not a mirror');
  });

  it('is refused limits that make no sense', async () => {
    const refusal = (limits) => world.author.refusal('POST', 'tokens', { name: 'Odd', ...limits });
    expect(await refusal({ expires: 1 })).toEqual({ expires: 'Is in the past.' });
    expect(await refusal({ expires: Date.now() })).toEqual({
      expires: 'Must be in seconds since the epoch.',
    });
    expect(await refusal({ depots: ['nowhere'] })).toEqual({
      depots: 'There is no depot nowhere.',
    });
    expect(await refusal({ depots: [] })).toEqual({ depots: 'Name a depot, or leave this out.' });
  });
});

describe('a service account', () => {
  it('has only the tokens that administrators give it', async () => {
    const { admin } = world;
    for (const User of ['ci', 'bot']) await admin.post('serviceaccounts', { User });
    const ci = await withToken(admin, {}, 'serviceaccounts/ci/tokens');
    expect((await ci.get('users/ci')).users).toMatchObject([{ type: 'service', emails: [] }]);
    expect(await logIn(ci)).toMatch(/^403 A service account cannot log in/);
    expect(await ci.refusal('POST', 'tokens', { name: 'Mine' })).toMatch(/^403/);
    expect(await admin.refusal('PUT', 'users/ci/password', { password: 'long enough' })).toMatch(
      /^409/,
    );
    expect(await admin.refusal('PATCH', 'users/ci', { role: 'admin' })).toMatch(/^409/);
    expect(
      await admin.refusal('POST', 'serviceaccounts/author/tokens', { name: 'Theirs' }),
    ).toMatch(/^404/);

    const [{ id }] = (await admin.get('serviceaccounts/ci/tokens')).tokens;
    await admin.call('DELETE', `tokens/${id}`);
    expect(await ci.refusal('GET', 'users/ci')).toMatch(/^401/);
    const events = await world.app.database.tables.events.find(unindexed({ 'data.token.id': id }));
    expect(events.map(({ type }) => type).sort()).toEqual(['token.added', 'token.removed']);
    expect(JSON.stringify(events)).not.toMatch(/wgl_|hash/);
  });

  it('is not suggested as a reviewer', async () => {
    await world.admin.post('serviceaccounts', { User: 'owner-bot' });
    const { tree } = await world.newDepot({ CODEOWNERS: '* @owner-bot @reviewer\n' });
    const id = await tree.propose('Add', { 'a.txt': 'a\n' });
    const reply = JSON.stringify(await world.author.get(`reviews/${id}/suggested-reviewers`));
    expect([reply.includes('"reviewer"'), reply.includes('owner-bot')]).toEqual([true, false]);
  });
});

describe('a retried request for a token', () => {
  it('makes no second one, and shows no secret that was not stored', async () => {
    const person = await world.admin.addUser('retrier');
    const ask = () => person.send('POST', 'tokens', { name: 'Once' }, { 'Idempotency-Key': 'k' });
    expect([(await ask()).status, (await ask()).status]).toEqual([200, 409]);
    expect((await person.get('tokens')).tokens).toMatchObject([{ name: 'Once' }]);
  });
});
