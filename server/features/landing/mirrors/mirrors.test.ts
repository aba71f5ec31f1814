import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, afterEach, describe, expect, it, onTestFinished } from 'vitest';
import { closeCredentialedDepots } from '../../../../models/db/migrations/closed-depots.ts';
import { markImportedChanges } from '../../../../models/db/migrations/imported-changes.ts';
import { invalidate } from '../../../core/revisions.ts';
import { freePort } from '../../../testing/free-port.ts';
import {
  lfsPath,
  loseLarge,
  objectOf,
  pointerTo,
  storeLarge,
} from '../../../testing/large-files.ts';
import { PASSWORD } from '../../../testing/person.ts';
import { startListener } from '../../../testing/services/listener.ts';
import { startGitHost, UPSTREAM_PASSWORD } from '../../../testing/services/upstream.ts';
import { sharedServer, startTestServer } from '../../../testing/test-server.ts';

const world = sharedServer({ log_level: 'error' });
const host = await startGitHost();

afterEach(() => Object.assign(host, { intercept: null, afterPush: null }));
afterAll(() => host.close());

const hangUp = (_request, response) => response.destroy();
const fetchNow = (depot) => world.author.post(`depots/${depot}/mirror/fetch`);
const mirrorOf = async (depot, viewer = world.admin) =>
  (await viewer.get('mirrors')).mirrors.find((mirror) => mirror.depot === depot);
const refsOf = (tree) => tree.git('ls-remote', '--heads', '--tags', 'origin');

async function changesIn(depot) {
  const changes = world.app.database.tables.changes;
  return changes.find({ depot, status: 'submitted' }, { sort: { id: 1 } });
}

async function addMirror(name, settings) {
  await world.admin.post('mirrors', { name, ...settings });
  await expect
    .poll(async () => (await world.admin.get(`depots/${name}`)).depots[0].status)
    .toBe('ready');
  return world.author.clone(name);
}

async function newMirror(more = {}) {
  const upstream = await host.addRepository();
  const tree = await addMirror(upstream.name, { ...upstream.settings, ...more });
  return { upstream, tree, depot: upstream.name };
}

async function pushUpstream({ tree }, message, files, ...options) {
  const commit = await tree.commit(message, files);
  expect(await tree.push('refs/heads/main', ...options)).toMatchObject({ ok: true });
  return commit;
}

describe('setting up a mirror', () => {
  it('checks the right to push, and names the upstream that fails', async () => {
    const { url, settings } = await host.addRepository();
    const refusal = (more) =>
      world.admin.refusal('POST', 'mirrors', { name: 'never', ...settings, ...more });
    const closed = `http://127.0.0.1:${await freePort()}/gone.git`;

    expect((await refusal({ username: 'reader' })).url).toMatch(`cannot push to ${url}`);
    expect((await refusal({ password: 'wrong' })).url).toMatch('did not accept the user name');
    expect((await refusal({ username: '', password: '' })).url).toMatch('asks for a user name');
    expect((await refusal({ url: `${host.url}/typo.git` })).url).toMatch(/typo\.git.* not found/);
    expect((await refusal({ url: closed })).url).toMatch(`cannot fetch from ${closed}`);
    expect((await refusal({ url: '/etc' })).url).toMatch('http, https or SSH');
    expect((await refusal({ url: `${url}?token=x` })).url).toMatch('"?"');
    expect((await refusal({ url: `${world.url}/git/never.git` })).url).toMatch('itself');
    expect((await world.admin.send('GET', 'depots/never')).status).toBe(404);
  });

  it('with credentials closes the depot to visitors, until an administrator opens it', async () => {
    const { upstream, depot } = await newMirror();
    const visit = async (name) => (await world.visitor.send('GET', `depots/${name}`)).status;
    expect(await visit(depot)).toBe(401);
    await world.admin.call('PATCH', `depots/${depot}`, { requireLogin: false });
    await world.admin.call('PUT', `depots/${depot}/mirror`, upstream.settings);
    expect(await visit(depot)).toBe(200);

    await world.admin.post('depots', { name: 'converted' });
    await world.admin.call('PUT', 'depots/converted/mirror', upstream.settings);
    expect(await visit('converted')).toBe(401);

    await closeCredentialedDepots(world.app.database.native);
    await invalidate(world.app.database.tables, 'directory');
    expect(await visit(depot)).toBe(401);
  });

  it('gives up on an upstream that stays silent', async () => {
    const server = await startTestServer({ mirrors: { timeout_seconds: 1 } });
    onTestFinished(server.stop);
    const silent = await startListener(() => undefined);
    onTestFinished(silent.close);

    const body = { name: 'never', url: `${silent.url}/a.git` };
    expect(await server.admin.refusal('POST', 'mirrors', body)).toEqual({
      url: `The upstream ${body.url} did not answer for 1 s.`,
    });
  });

  it('keeps the password out of the database, replies, command lines and other hosts', async () => {
    const { admin, app, author, visitor } = world;
    const upstream = await host.addRepository();
    const depot = upstream.name;
    const commandLines = [];
    host.intercept = () => {
      for (const pid of readdirSync('/proc').filter(Number)) {
        try {
          commandLines.push(readFileSync(`/proc/${pid}/cmdline`, 'utf8'));
        } catch {}
      }
    };
    if (process.platform !== 'linux') host.intercept = null;
    const userInfo = `waggle:${encodeURIComponent(UPSTREAM_PASSWORD)}@`;
    const tree = await addMirror(depot, { url: upstream.url.replace('//', `//${userInfo}`) });
    upstream.setHook(`cat <<'END'\n${UPSTREAM_PASSWORD}\nEND\nexit 1`);
    await tree.commit('Mine');
    const { stderr } = await tree.push('refs/heads/main');
    host.intercept = null;

    const stored = [];
    for (const one of await app.database.native.collections())
      stored.push(await one.find().toArray());
    const config = readFileSync(`${app.settings.data}/depots/${depot}.git/config`, 'utf8');
    const ours = commandLines.filter((line) => line.includes(`/${depot}.git`));
    expect(stderr).toContain('It said: •••');
    expect(JSON.stringify([stored, config, ours, await mirrorOf(depot)])).not.toContain('s3cret');
    if (process.platform === 'linux') expect(ours.join()).toContain('remote-http');

    expect(await mirrorOf(depot)).toMatchObject({
      url: upstream.url,
      username: 'waggle',
      hasPassword: true,
    });
    expect(await mirrorOf(depot, author)).toMatchObject({ url: upstream.url, username: '' });
    await world.admin.call('PATCH', `depots/${depot}`, { requireLogin: false });
    expect(await mirrorOf(depot, visitor)).toMatchObject({ url: null, rejection: null });

    const other = await startListener((_call, response) =>
      response.writeHead(401, { 'WWW-Authenticate': 'Basic' }).end(),
    );
    onTestFinished(other.close);
    const edit = { url: upstream.url, username: 'waggle', interval: 900 };
    await admin.call('PUT', `depots/${depot}/mirror`, edit);
    await admin.refusal('PUT', `depots/${depot}/mirror`, { ...edit, url: `${other.url}/a.git` });
    host.intercept = (request, response) =>
      response.writeHead(302, { Location: other.url + request.url }).end();
    await author.refusal('POST', `depots/${depot}/mirror/fetch`);
    expect(other.calls.length).toBeGreaterThan(1);
    expect(JSON.stringify(other.calls)).not.toContain(btoa(`waggle:${UPSTREAM_PASSWORD}`));

    const { entries } = await admin.get(`audit?kind=mirror&name=${depot}`);
    expect(entries).toMatchObject([
      { action: 'changed', user: 'admin', changes: [{ field: 'interval', after: ['900'] }] },
      {
        action: 'added',
        changes: expect.arrayContaining([expect.objectContaining({ isSecret: true })]),
      },
    ]);
  });

  it('on a depot with work of its own, takes nothing away unless told to', async () => {
    const { depot, tree, id } = await world.newReview();
    const upstream = await host.addRepository();
    const path = `depots/${depot}/mirror`;
    const { overwrite } = await world.admin.refusal('PUT', path, upstream.settings);
    expect(overwrite).toContain('lacks what this depot has in main');

    await world.admin.call('PUT', path, { ...upstream.settings, overwrite: true });
    await fetchNow(depot);
    expect(await refsOf(tree)).toBe(await refsOf(upstream.tree));
    expect((await world.author.get(`reviews/${id}/files`)).files).toHaveLength(1);
  });
});

describe('a fetch', () => {
  it('comes on the timer', async () => {
    const { upstream, tree, depot } = await newMirror({ interval: 1 });
    onTestFinished(() => world.admin.call('DELETE', `depots/${depot}/mirror?force=1`));
    await expect.poll(async () => (await mirrorOf(depot)).fetched).not.toBeNull();
    await pushUpstream(upstream, 'Later');
    await expect.poll(() => changesIn(depot)).toHaveLength(2);
    expect(await refsOf(tree)).toBe(await refsOf(upstream.tree));
  });

  it('comes on a webhook of any size, until its address is replaced', async () => {
    const { admin, visitor } = world;
    const { upstream, depot } = await newMirror();
    await expect.poll(async () => (await mirrorOf(depot)).fetched).not.toBeNull();
    const { url } = await admin.post(`depots/${depot}/mirror/hook`);
    await pushUpstream(upstream, 'Later');

    await visitor.post(url, { commits: 'x'.repeat(2 ** 21) });
    await expect.poll(() => changesIn(depot)).toHaveLength(2);
    await admin.post(`depots/${depot}/mirror/hook`);
    expect((await visitor.send('POST', url, {})).status).toBe(404);
  });

  it('records commits that the workflow would refuse, with all that follows from them', async () => {
    const { admin, author } = world;
    const { upstream, tree, depot } = await newMirror();
    const on_submit = { without_review: { rule: 'reject' }, with_review: { rule: 'approved' } };
    const [{ id: workflow }] = (
      await admin.post('workflows', { name: depot, shared: true, on_submit })
    ).workflows;
    const branches = [{ name: 'Main', paths: `//${depot}/main/...` }];
    await admin.post('projects', { name: depot, members: ['author'], branches, workflow });
    const [{ number: job }] = (await author.post('jobs', { fields: { Description: 'Ow' } })).jobs;

    const merged = await tree.propose('Merged elsewhere', { 'a.txt': 'a' });
    expect((await tree.push('refs/heads/main')).ok).toBe(false);
    await tree.git('checkout', '-b', 'topic', 'origin/main');
    await tree.commit('Topic', { 'topic.txt': '1' });
    await tree.push('refs/heads/topic');
    const [follower] = (
      await author.post(`depots/${depot}/reviews`, { base: 'main', head: 'topic' })
    ).reviews;

    await upstream.tree.git('pull', 'origin', 'topic');
    await upstream.tree.commit('More', { 'topic.txt': '2' });
    await upstream.tree.push('refs/heads/topic');
    await upstream.tree.git('fetch', tree.folder, 'main');
    await upstream.tree.git('reset', '--hard', 'FETCH_HEAD');
    await upstream.tree.commit(
      `Unreviewed #review\n\nFixes: job${job}`,
      { 'b.txt': 'b' },
      '--author=A <author@example.com>',
    );
    await upstream.tree.git('tag', '-a', '-m', 'First', 'v1');
    await upstream.tree.push('refs/heads/main', '--tags');
    await fetchNow(depot);

    expect(await refsOf(tree)).toBe(await refsOf(upstream.tree));
    expect(await author.review(merged)).toMatchObject({ pending: false });
    expect((await author.review(follower.id)).versions).toHaveLength(2);
    const unreviewed = async () =>
      (await changesIn(depot)).find(({ description }) => /^Unrev/.test(description));
    await expect.poll(async () => (await unreviewed()).review).not.toBeNull();
    const { id: change } = await unreviewed();
    await expect.poll(() => world.app.database.tables.fixes.count({ job, change })).toBe(1);
    expect((await author.get('activity')).activity).toContainEqual(
      expect.objectContaining({ action: 'committed', change, behalfOf: 'author' }),
    );
  });

  it('follows a rewrite, reports it, and loses no review', async () => {
    const { admin, author, reviewer } = world;
    const { upstream, tree, depot } = await newMirror();
    const landed = await tree.propose('Landed', { 'landed.txt': 'x' });
    await admin.move(landed, 'approved:commit');
    const from = await tree.remoteHead();
    const open = await tree.propose('Open', { 'open.txt': 'y' });
    await reviewer.comment(open, 'Keep me');
    await tree.git('push', 'origin', 'origin/main:refs/heads/a');

    const to = await pushUpstream(upstream, 'Over it', { 'over.txt': 'z' }, '--force');
    await upstream.tree.git('push', 'origin', ':a');
    await upstream.tree.push('refs/heads/a/b');
    await fetchNow(depot);
    expect(await refsOf(tree)).toBe(await refsOf(upstream.tree));
    const { rewrites } = await mirrorOf(depot);
    expect(rewrites).toMatchObject([{ branch: 'main', from, to, dropped: 1, isSerious: true }]);
    expect((await admin.get(`audit?kind=mirror&name=${depot}`)).entries[0].changes).toMatchObject([
      { field: 'rewritten' },
    ]);

    await tree.git(`--git-dir=${world.app.settings.data}/depots/${depot}.git`, 'gc', '--prune=now');
    expect((await author.get(`changes/${rewrites[0].change}/files`)).files).toHaveLength(1);
    expect((await author.get(`reviews/${open}/comments`)).comments).toHaveLength(1);
    expect((await admin.move(open, 'approved:commit')).status).toBe(200);
    await upstream.tree.git('pull', 'origin', 'main');
    expect(await upstream.tree.git('ls-files')).toBe('file.txt\nopen.txt\nover.txt');

    await admin.call('DELETE', `depots/${depot}/mirror/reports`);
    expect((await mirrorOf(depot)).rewrites).toEqual([]);
  });

  it('does not follow an upstream that has lost every branch', async () => {
    const { upstream, tree, depot } = await newMirror();
    await upstream.tree.git(
      `--git-dir=${await upstream.tree.git('remote', 'get-url', 'origin')}`,
      'update-ref',
      '-d',
      'refs/heads/main',
    );
    expect(await world.author.refusal('POST', `depots/${depot}/mirror/fetch`)).toContain(
      'has no branches',
    );
    expect(await tree.remoteHead()).toBe(await tree.git('rev-parse', 'HEAD'));
  });
});

describe('a write to a mirror', () => {
  const submit = (depot, content) =>
    world.author.send('PUT', `files/${depot}/main/file.txt`, {
      action: 'submit',
      content,
      description: 'From the editor',
    });

  it('reaches the upstream by a review, a push or the editor, even when the mirror is behind', async () => {
    const { upstream, tree, depot } = await newMirror();
    const id = await tree.propose('Reviewed', { 'reviewed.txt': 'x' });
    await pushUpstream(upstream, 'Meanwhile', { 'meanwhile.txt': 'x' });
    expect((await world.admin.move(id, 'approved:commit')).status).toBe(200);

    await upstream.tree.git('pull', 'origin', 'main');
    await pushUpstream(upstream, 'Again');
    expect(await submit(depot, 'edited\n')).toMatchObject({ status: 200 });

    await tree.git('fetch');
    await tree.git('reset', '--hard', 'origin/main');
    await tree.commit('Pushed');
    await tree.git('tag', 'v1');
    await tree.git('push', 'origin', 'main', 'main:side', 'main:spare', 'v1');
    await tree.git('push', 'origin', ':spare', '+main~1:side');
    expect(await refsOf(upstream.tree)).toBe(await refsOf(tree));
    expect(await upstream.tree.git('ls-remote', 'origin')).not.toMatch(/reviews|waggle|spare/);
    expect((await changesIn(depot)).map(({ description }) => description)).toEqual([
      'Start',
      'Meanwhile',
      'Reviewed',
      'Again',
      'From the editor',
      'Pushed',
    ]);

    await upstream.tree.git('pull', 'origin', 'main');
    const theirs = await pushUpstream(upstream, 'Theirs');
    await tree.commit('Too late');
    expect((await tree.push('refs/heads/main')).stderr).toContain('main has moved. Fetch it');
    expect([await tree.remoteHead(), await upstream.tree.remoteHead()]).toEqual([theirs, theirs]);
  });

  it('that the upstream rejects changes nothing, and says what the upstream said', async () => {
    const { admin, author } = world;
    const { upstream, tree, depot } = await newMirror();
    const before = await refsOf(tree);
    const id = await tree.propose('Reviewed', { 'a.txt': 'a' });
    upstream.setHook('echo Frozen for the release; exit 1');
    const why = `The upstream ${upstream.url} refused main: pre-receive hook declined. It said: Frozen for the release`;

    expect((await admin.move(id, 'approved:commit')).text).toContain(why);
    expect((await tree.push('refs/heads/main', '--tags')).stderr).toContain(why);
    expect((await submit(depot, 'edited\n')).text).toContain(why);
    expect(await author.review(id)).toMatchObject({ pending: true, commitStatus: { error: why } });
    expect([await refsOf(tree), await changesIn(depot)]).toMatchObject([before, { length: 1 }]);
    expect((await mirrorOf(depot)).rejection.text).toBe(why);

    upstream.setHook('exit 0');
    expect((await admin.move(id, 'approved:commit')).status).toBe(200);
    expect((await mirrorOf(depot)).rejection).toBeNull();
  });

  it('waits out an outage, during which reviewing goes on', async () => {
    const { admin, author } = world;
    const { upstream, tree, depot } = await newMirror();
    host.intercept = hangUp;
    const id = await tree.propose('Reviewed', { 'a.txt': 'a' });
    expect((await admin.move(id, 'approved:commit')).text).toContain(upstream.url);
    expect(await author.refusal('POST', `depots/${depot}/mirror/fetch`)).toContain(upstream.url);
    await tree.amend('Reviewed', { 'a.txt': 'b' });
    expect((await tree.push(`refs/reviews/${id}`)).ok).toBe(true);

    host.intercept = null;
    expect((await admin.move(id, 'approved:commit')).status).toBe(200);
    expect((await fetchNow(depot)).mirrors).toMatchObject([{ problem: null }]);
  });

  it('counts if only the answer to its push was lost, and not if the push was', async () => {
    const { upstream, tree } = await newMirror();
    const id = await tree.propose('Reviewed', { 'a.txt': 'a' });
    host.intercept = ({ url }, response) => url.endsWith('/git-receive-pack') && response.destroy();
    expect((await world.admin.move(id, 'approved:commit')).text).toContain(
      `cannot push to ${upstream.url}`,
    );

    Object.assign(host, { intercept: null, afterPush: (response) => response.destroy() });
    expect((await world.admin.move(id, 'approved:commit')).status).toBe(200);
    expect(await refsOf(upstream.tree)).toBe(await refsOf(tree));
  });

  it('that nobody can confirm is settled once the upstream is back, and lands once', async () => {
    const { admin, author } = world;
    const { upstream, tree, depot } = await newMirror();
    const id = await tree.propose('Reviewed', { 'a.txt': 'a' });
    host.afterPush = (response) => {
      host.intercept = hangUp;
      response.destroy();
    };
    expect((await admin.move(id, 'approved:commit', 'Reworded')).text).toContain('was cut off');
    expect((await tree.push('refs/heads/other')).stderr).toContain('takes no writes until');
    expect(await author.review(id)).toMatchObject({ pending: true });

    await upstream.tree.git('pull', 'origin', 'main');
    await pushUpstream(upstream, 'On top');
    Object.assign(host, { intercept: null, afterPush: null });
    await fetchNow(depot);
    expect(await author.review(id)).toMatchObject({ pending: false, state: 'approved' });
    expect(await changesIn(depot)).toMatchObject([
      {},
      { description: 'Reworded', review: id },
      { review: null },
    ]);
  });
});

describe('a mirror that becomes the primary', () => {
  it('fetches a last time, then keeps its commits to itself', async () => {
    const { upstream, tree, depot } = await newMirror();
    const last = await pushUpstream(upstream, 'Last');
    await world.admin.call('DELETE', `depots/${depot}/mirror`);
    await tree.git('pull');
    await tree.commit('Ours');
    expect((await tree.push('refs/heads/main')).ok).toBe(true);

    expect([await upstream.tree.remoteHead(), await mirrorOf(depot)]).toEqual([last, undefined]);
    expect(await changesIn(depot)).toHaveLength(3);
    expect((await world.admin.get(`audit?kind=mirror&name=${depot}`)).entries[0].action).toBe(
      'removed',
    );
  });

  it('needs force once its upstream is gone, and that also ends a doubt', async () => {
    const { upstream, tree, depot } = await newMirror();
    host.afterPush = (response) => {
      host.intercept = hangUp;
      response.destroy();
    };
    await tree.commit('Ours');
    expect((await tree.push('refs/heads/main')).ok).toBe(false);
    expect(await world.admin.refusal('DELETE', `depots/${depot}/mirror`)).toContain(upstream.url);
    await world.admin.call('DELETE', `depots/${depot}/mirror?force=true`);
    expect((await tree.push('refs/heads/main')).ok).toBe(true);
  });
});

describe('large files', () => {
  const objectIn = async (depot, content) =>
    (await world.admin.send('GET', lfsPath(depot, `objects/${objectOf(content).oid}`))).text;

  it('travel both ways, with another depot as the upstream', async () => {
    const { admin, author } = world;
    const origin = await world.newDepot();
    const files = {
      'old.bin': await storeLarge(author, origin.depot, 'old'),
      'lost.bin': await storeLarge(author, origin.depot, 'lost'),
    };
    await pushUpstream(origin, 'Add', files);
    await loseLarge(world.app, origin.depot, 'lost');
    const url = `${world.url}/git/${origin.depot}`;
    const tree = await addMirror('art', { url, username: 'author', password: PASSWORD });
    await fetchNow('art');
    expect(await objectIn('art', 'old')).toBe('old');

    const id = await tree.propose('Paint', { 'new.bin': await storeLarge(author, 'art', 'new') });
    expect(await objectIn(origin.depot, 'new')).toContain('has no Git LFS object');
    expect((await admin.move(id, 'approved:commit')).status).toBe(200);
    expect(await objectIn(origin.depot, 'new')).toBe('new');

    await tree.commit('Sent there', { 'up.bin': pointerTo('up') });
    expect((await tree.push('refs/shelve/main')).stderr).toContain('missing for up.bin');
    await storeLarge(author, origin.depot, 'up');
    expect(await tree.push('refs/shelve/main')).toMatchObject({ ok: true });
    expect(await objectIn('art', 'up')).toBe('up');
  });

  it('stop a commit to an upstream that cannot take them', async () => {
    const { upstream, tree, depot } = await newMirror();
    await tree.commit('Paint', { 'new.bin': await storeLarge(world.author, depot, 'new') });
    const { stderr } = await tree.push('refs/heads/main');
    expect(stderr).toContain(
      `cannot send large files to ${upstream.url}: it does not serve Git LFS`,
    );
  });

  it('come from another host only if the allow-list has it, and without the password', async () => {
    const { upstream, depot } = await newMirror();
    const storage = await startListener((_call, response) => response.end('far'));
    onTestFinished(storage.close);
    const download = { href: `${storage.url}/far?signature=hush`, header: { 'X-Key': 'k' } };
    const offer = JSON.stringify({ objects: [{ ...objectOf('far'), actions: { download } }] });
    host.intercept = ({ url }, response) => url.endsWith('/objects/batch') && response.end(offer);
    await pushUpstream(upstream, 'Add', { 'far.bin': pointerTo('far') });

    expect(await world.author.refusal('POST', `depots/${depot}/mirror/fetch`)).toContain(
      'allow-list',
    );
    expect([await changesIn(depot), storage.calls]).toMatchObject([{ length: 2 }, []]);

    const { outbound } = world.app.settings;
    const usual = outbound.allow;
    outbound.allow = ['127.0.0.1'];
    onTestFinished(() => void Object.assign(outbound, { allow: usual }));
    await fetchNow(depot);
    expect(await objectIn(depot, 'far')).toBe('far');
    expect(storage.calls[0].headers).toMatchObject({ 'x-key': 'k' });
    expect(storage.calls[0].headers).not.toHaveProperty('authorization');
  });
});

it('marks the commits that were written elsewhere, and their reviews', async () => {
  const { upstream, tree, depot } = await newMirror();
  await tree.commit('Ours', { a: 'a\n' });
  await tree.push('refs/heads/topic');
  await pushUpstream(upstream, 'Theirs (#7366)', { b: 'b\n' });
  await fetchNow(depot);
  const marks = async () => (await changesIn(depot)).map(({ imported }) => imported);
  await expect.poll(marks).toEqual([true, undefined, true]);

  const change = (await changesIn(depot)).at(-1).id;
  const { reviews } = await world.author.post('reviews', { change });
  expect(reviews[0].versions[0].imported).toBe(true);

  await markImportedChanges(world.app.database.native);
  expect(await marks()).toEqual([true, true, true]);
});
