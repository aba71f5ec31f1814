import { describe, expect, it, onTestFinished } from 'vitest';
import { unindexed } from '../../../../models/db/unindexed.ts';
import { contextFor, SYSTEM } from '../../../core/context.ts';
import { manualRunner } from '../../../testing/commit-queue.ts';
import { edit, join } from '../../../testing/editing.ts';
import { sharedServer } from '../../../testing/test-server.ts';
import { catchUpBranches } from './branches.ts';
import { catchUp } from './catch-up.ts';

const world = sharedServer({ security: { require_login: true }, outbound: { allow: '127.0.0.1' } });

async function watch(person, wall, options) {
  const client = await person.connect(options);
  onTestFinished(() => client.socket.close());
  const { snapshot, ...reply } = await client.subscribe(`wall:${wall}`);
  return { ...client, snapshot, reply };
}

async function share(person, wall, more = {}) {
  const [link] = (await person.post(`walls/${wall}/links`, { name: 'Kitchen', ...more })).links;
  const auth = { display: link.url.split('#link=')[1] };
  return { ...link, auth, open: () => watch(world.visitor, wall, { auth }) };
}

/** A project of the author's on a fresh depot. */
async function newProject(more = {}) {
  const { depot, tree } = await world.newDepot({ 'file.txt': 'one\n' });
  const branches = [{ name: 'Main', paths: [`//${depot}/main/...`] }];
  const members = ['author', 'reviewer'];
  await world.admin.post('projects', {
    name: depot,
    members,
    owners: ['author'],
    branches,
    ...more,
  });
  const propose = (title) => tree.propose(title, { 'file.txt': `${title}\n` });
  return { depot, wall: `project-${depot}`, propose };
}

describe('a wall', () => {
  it('follows a review from its request to its commit, and quotes no comment', async () => {
    const { wall, propose } = await newProject();
    const screen = await watch(world.reviewer, wall);
    const id = await propose('Weigh the hives');
    await world.author.comment(id, 'My own note');
    const before = (await watch(world.reviewer, wall)).snapshot;
    expect(before.waiting).toMatchObject([
      { id, title: 'Weigh the hives', author: { name: 'Test Author' } },
    ]);
    expect(before.tallies.flatMap(({ reviewed }) => Object.keys(reviewed))).toEqual([]);

    await world.reviewer.comment(id, 'Not for passers-by');
    await world.reviewer.move(id, 'approved:commit');
    const last = () => screen.ofType('wallReview.updated').at(-1).data;
    await expect
      .poll(() => last().milestones.map(({ kind }) => kind))
      .toEqual(['requested', 'reviewed', 'committed']);
    const after = (await watch(world.reviewer, wall)).snapshot;
    expect(after).toMatchObject({ waiting: [], waitingCount: 0 });
    expect(after.tallies.reduce((sum, { committed }) => sum + committed, 0)).toBe(1);
    expect(after.activity.find(({ action }) => action === 'commented on').title).toBe(
      'Weigh the hives',
    );
    expect(JSON.stringify([after, screen.events])).not.toContain('passers-by');
  });

  it('shows people pairing from the second to arrive until one leaves', async () => {
    const { depot, wall } = await newProject();
    const screen = await watch(world.author, wall);
    const { id } = await edit(world.author, `//${depot}/main/file.txt`);
    const second = await join(world.reviewer, id);
    const last = () => screen.ofType('pairing.updated').at(-1)?.data.pairing;
    await expect.poll(last).toMatchObject({ people: [{ id: 'author' }, { id: 'reviewer' }] });
    expect((await watch(world.author, wall)).snapshot.pairings).toEqual([last()]);
    second.leave();
    await expect.poll(last).toBeNull();
  });

  it('shows a review move through the commit queue, and then the health of its branch', async () => {
    const runner = await manualRunner(world);
    const tests = [{ id: runner.id, event: 'onSubmit' }];
    const { workflows } = await world.admin.post('workflows', {
      name: 'Queued',
      shared: true,
      tests,
    });
    const { depot, wall, propose } = await newProject({ workflow: workflows[0].id });
    const [screen, everything] = [
      await watch(world.author, wall),
      await watch(world.admin, 'global'),
    ];
    const fresh = async (person = world.author, name = wall) =>
      (await watch(person, name)).snapshot;
    const id = await propose('Queue up');
    await world.reviewer.move(id, 'approved:commit');
    const queued = () => screen.ofType('wallReview.updated').at(-1)?.data.queued;
    await expect.poll(queued).toMatchObject({ id, depot, branch: 'main', state: 'testing' });
    expect((await fresh()).queue).toEqual([queued()]);

    await (await runner.callFor(id)).pass();
    const branch = () => screen.ofType('wallBranch.updated').at(-1)?.data.branch;
    await expect.poll(branch).toMatchObject({ depot, health: 'passing', review: { id } });
    await world.admin.post(`reviews/${id}/testruns`, { test: 'smoke', status: 'fail' });
    await expect.poll(() => branch().health).toBe('testsFailed');
    expect(await fresh()).toMatchObject({ queue: [], branches: [branch()] });
    expect(queued()).toBeUndefined();
    await expect
      .poll(() => everything.ofType('wallBranch.updated').at(-1)?.data.branch)
      .toEqual(branch());

    // As after an upgrade.
    await world.app.database.tables.wallBranches.delete({ depot });
    await catchUpBranches(contextFor(world.app, SYSTEM));
    await expect.poll(async () => (await fresh()).branches).toEqual([branch()]);

    await world.admin.call('PATCH', `projects/${depot}`, { private: true });
    const { branches } = await fresh(await world.admin.addUser('passer'), 'global');
    expect(branches.find((one) => one.depot === depot)).toMatchObject({
      health: 'untested',
      review: null,
    });
  });

  it('shows who presents, to those who may see the review', async () => {
    const { wall, propose } = await newProject({ private: true });
    const room = `review:${await propose('On stage')}`;
    const screen = await watch(world.reviewer, wall);
    const display = await (await share(world.admin, 'global')).open();
    const presenter = await world.author.connect();
    await presenter.subscribe(room);
    presenter.socket.emit('presence', { room, file: null, typing: null, presenting: true });
    const last = () => screen.ofType('wallPresentation.updated').at(-1)?.data.presentation;
    await expect.poll(last).toMatchObject({ title: 'On stage', presenters: ['author'] });
    expect((await watch(world.reviewer, wall)).snapshot).toMatchObject({
      presentations: [last()],
      presenters: [{ name: 'Test Author' }],
    });
    expect((await display.subscribe('wall:global')).snapshot.presentations).toEqual([]);
    presenter.socket.close();
    await expect.poll(() => last().presenters).toEqual([]);
    expect(JSON.stringify(display.events)).not.toContain('On stage');
  });

  it('takes in reviews that were stored without it, and forgets erased ones', async () => {
    const { wall, propose } = await newProject();
    const id = await propose('From before');
    await world.reviewer.comment(id, 'Seen');
    await world.app.projector.catchUp();
    await world.app.database.tables.wallReviews.delete({ id });
    await catchUp(contextFor(world.app, SYSTEM));
    const { snapshot } = await watch(world.author, wall);
    expect(snapshot.waiting).toMatchObject([{ id }]);
    expect(snapshot.tallies.flatMap(({ reviewed }) => Object.values(reviewed))).toEqual([1]);

    await world.admin.call('DELETE', `reviews/${id}`);
    expect((await watch(world.author, wall)).snapshot).toMatchObject({ waiting: [], tallies: [] });
    const events = await world.app.database.tables.events.find(unindexed({ type: /^wall/ }));
    expect(JSON.stringify(events)).not.toContain('From before');
  });
});

describe('a display link', () => {
  it('is made, listed and revoked only by owners, and kept only as a hash', async () => {
    const { wall } = await newProject();
    const link = await share(world.author, wall);
    const path = `walls/${wall}/links`;
    const refused = [
      await world.reviewer.send('POST', path, { name: 'Mine' }),
      await world.reviewer.send('GET', path),
      await world.reviewer.send('DELETE', `${path}/${link.id}`),
      await world.author.send('POST', 'walls/global/links', { name: 'Mine' }),
      await world.visitor.send('GET', path),
      await world.author.send('GET', 'walls/project-none/links'),
      await world.author.send('POST', path, { name: ' ' }),
    ];
    expect(refused.map(({ status }) => status)).toEqual([403, 403, 403, 403, 401, 404, 400]);

    const { links } = await world.author.get(path);
    expect(links).toEqual([
      {
        id: link.id,
        wall,
        name: 'Kitchen',
        maker: 'author',
        created: link.created,
        lastUsed: null,
      },
    ]);
    const stored = await world.app.database.tables.displayLinks.find({});
    expect(JSON.stringify(stored)).not.toContain(link.auth.display);
  });

  it('opens its own wall and no other room, until it is revoked', async () => {
    const { wall, propose } = await newProject({ private: true });
    const id = await propose('Quiet work');
    const link = await share(world.author, wall);
    const screen = await link.open();
    expect(screen.snapshot.waiting).toMatchObject([{ id }]);
    for (const room of ['wall:global', `review:${id}`, `stream:${wall}`, 'turns:author']) {
      expect(await screen.subscribe(room)).toMatchObject({ ok: false, code: 403 });
    }
    expect((await watch(world.visitor, wall)).reply.code).toBe(401);

    await world.author.call('DELETE', `walls/${wall}/links/${link.id}`);
    await expect.poll(() => screen.evictions).toMatchObject([{ code: 403 }]);
    expect((await link.open()).reply.error).toContain('revoked');
  });

  it('opens each wall of a rotation by the rules of that wall, and any of their owners can revoke it', async () => {
    const { wall, propose } = await newProject({ private: true });
    const tooWide = { name: 'Mine', also: ['global'] };
    expect((await world.author.send('POST', `walls/${wall}/links`, tooWide)).status).toBe(403);
    const link = await share(world.admin, 'global', { also: [wall], seconds: 10 });
    expect(link.url).toContain(`/wall?also=${wall}&seconds=10#link=`);
    const screen = await link.open();
    await screen.subscribe(`wall:${wall}`);
    await propose('For one wall');
    const rooms = () => screen.ofType('wallReview.updated').map(({ room }) => room);
    await expect.poll(rooms).toContain(`wall:${wall}`);
    expect(rooms()).not.toContain('wall:global');

    const { links } = await world.author.get(`walls/${wall}/links`);
    expect(links.map(({ id, also }) => [id, also])).toEqual([[link.id, undefined]]);
    await world.author.call('DELETE', `walls/${wall}/links/${link.id}`);
    await expect.poll(() => screen.evictions).toHaveLength(2);
  });

  it('closes when its maker loses the project, or the role', async () => {
    const { depot, wall } = await newProject();
    const chief = await world.admin.addUser('chief', 'admin');
    const project = await (await share(world.author, wall)).open();
    const everything = await (await share(chief, 'global')).open();

    await world.admin.call('PATCH', `projects/${depot}`, { owners: ['reviewer'] });
    await expect.poll(() => project.evictions).toMatchObject([{ code: 403 }]);
    expect(everything.evictions).toEqual([]);
    await world.admin.call('PATCH', 'users/chief', { role: 'user' });
    await expect.poll(() => everything.evictions).toMatchObject([{ code: 403 }]);
  });

  it('shows nothing private or restricted on the wall of a group or of everything', async () => {
    await world.admin.post('groups', { name: 'Keepers', users: ['author'], owners: ['author'] });
    const hidden = await newProject({ private: true });
    const locked = await newProject();
    const open = await newProject();
    await world.admin.call('PUT', `depots/${locked.depot}/access`, {
      readers: ['author', 'reviewer'],
      writers: ['author', 'reviewer'],
    });
    const links = [await share(world.admin, 'global'), await share(world.author, 'group-keepers')];
    const screens = await Promise.all(links.map((link) => link.open()));
    const owner = await watch(world.author, 'group-keepers');

    for (const { depot, propose } of [hidden, locked]) {
      await world.reviewer.comment(await propose('Secret plan'), 'Fine');
      await join(world.reviewer, (await edit(world.author, `//${depot}/main/file.txt`)).id);
    }
    const pairings = () => new Set(owner.ofType('pairing.updated').map(({ data }) => data.id));
    await expect.poll(() => pairings().size).toBe(2);
    await open.propose('Open plan');

    for (const [index, screen] of screens.entries()) {
      await expect.poll(() => JSON.stringify(screen.events)).toContain('Open plan');
      const { snapshot } = await links[index].open();
      expect(JSON.stringify([snapshot, screen.events])).not.toContain('Secret plan');
      expect([snapshot.pairings, screen.ofType('pairing.updated')]).toEqual([[], []]);
      expect(snapshot.waitingCount).toBe(screen.snapshot.waitingCount + 1);
    }
  });

  it('brings the names of pictures, which need a login or a working link', async () => {
    const form = new FormData();
    form.set('file', new Blob(['GIF89a']), 'me.gif');
    const { url, headers } = world.author;
    await fetch(`${url}/api/v11/users/author/avatar`, { method: 'PUT', headers, body: form });
    const { wall, propose } = await newProject();
    await propose('With a face');
    const link = await share(world.author, wall);
    const { snapshot } = await link.open();

    const { avatar } = snapshot.waiting[0].author;
    const path = `faces/author/${avatar}`;
    const cookie = { Cookie: `waggle_display=${link.auth.display}` };
    const asDisplay = (asked) => world.visitor.send('GET', asked, undefined, cookie);
    expect((await asDisplay(path)).text).toBe('GIF89a');
    expect((await asDisplay('faces/author/other.gif')).status).toBe(404);
    expect((await world.reviewer.send('GET', path)).text).toBe('GIF89a');
    expect((await world.visitor.send('GET', path)).status).toBe(401);

    await world.author.call('DELETE', `walls/${wall}/links/${link.id}`);
    expect((await asDisplay(path)).status).toBe(401);
  });
});
