import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { packageRoot } from '../../core/package.ts';
import { freePort } from '../../testing/free-port.ts';
import { PASSWORD } from '../../testing/person.ts';
import { scratchFolder } from '../../testing/scratch.ts';
import { sharedServer } from '../../testing/test-server.ts';
import { numbered } from '../../testing/work-tree.ts';

const world = sharedServer();
const homes = { author: scratchFolder(), reviewer: scratchFolder(), nobody: scratchFolder() };

function start(who, args, { cwd = homes[who], env = {}, input = '' } = {}) {
  const child = spawn(process.execPath, [join(packageRoot, 'scripts/waggle.js'), ...args], {
    cwd,
    env: { PATH: process.env.PATH, HOME: homes[who], ...env },
  });
  const seen = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].on('data', (chunk) => {
      seen[name] += chunk;
    });
  }
  child.stdin.end(input);
  return { child, seen, ended: once(child, 'close').then(([code]) => ({ code, ...seen })) };
}

const waggle = (...args) => start(...args).ended;

async function json(who, args, options) {
  const { code, stdout, stderr } = await waggle(who, [...args, '--json'], options);
  expect({ code, stdout, stderr }).toMatchObject({ code: 0 });
  return JSON.parse(stdout);
}

const logIn = (who, user, input, url = world.url) =>
  waggle(who, ['login', url, '--user', user, '--password-stdin'], { input });

/** A clone on a branch of its own, whose remote has no credentials. */
async function workBranch() {
  const { depot, tree } = await world.newDepot();
  await tree.git('remote', 'set-url', 'origin', world.visitor.remote(depot));
  await tree.git('switch', '-c', 'work');
  return { depot, tree, here: { cwd: tree.folder } };
}

beforeAll(async () => {
  const [{ token }] = (await world.reviewer.post('tokens', { name: 'Laptop' })).tokens;
  expect(await logIn('reviewer', 'reviewer', `${token}\n`)).toMatchObject({ code: 0 });
  expect(await logIn('author', 'author', `${PASSWORD}\r\n`, `${world.url}/`)).toMatchObject({
    stdout: `Logged in to ${world.url} as author.\n`,
  });
});

describe('waggle login', () => {
  it('keeps a token that only its owner can read, and never the password', async () => {
    const file = join(homes.author, '.config/waggle/logins.json');
    expect(readFileSync(file, 'utf8')).not.toContain(PASSWORD);
    expect(statSync(file).mode & 0o777).toBe(0o600);
    expect((await world.author.get('tokens')).tokens).toHaveLength(1);
    expect((await world.reviewer.get('tokens')).tokens).toHaveLength(1);
  });

  it('has an exit code for each kind of failure', async () => {
    const silent = `http://127.0.0.1:${await freePort()}`;
    expect(await logIn('nobody', 'author', 'wrong')).toMatchObject({ code: 3 });
    expect(await logIn('nobody', 'author', PASSWORD, silent)).toMatchObject({
      code: 4,
      stderr: expect.stringContaining(`${silent} cannot be reached`),
    });
    expect(await logIn('nobody', 'author', PASSWORD, new URL(world.url).host)).toMatchObject({
      code: 4,
      stderr: expect.stringContaining(`For plain HTTP, write ${world.url}`),
    });
    expect(await waggle('nobody', ['list', '--json'])).toMatchObject({
      code: 3,
      stdout: expect.stringContaining('"error":"notLoggedIn"'),
    });
    expect(await waggle('author', ['list', '--jsno'])).toMatchObject({ code: 2 });
    expect(await waggle('author', ['review'])).toMatchObject({ code: 2 });
  });
});

describe('waggle review', () => {
  it('succeeds where a private project keeps the review from its author', async () => {
    const { tree } = await world.newProject({ private: true, members: ['reviewer'] });
    await tree.commit('Greet', { 'a.txt': 'a\n' });
    const [{ id }] = (await json('author', ['review'], { cwd: tree.folder })).reviews;
    expect(await world.reviewer.review(id)).toMatchObject({ author: 'author' });
  });

  it("creates a branch's review, updates it after an amend, and starts anew once it is in", async () => {
    const { tree, here } = await workBranch();
    await tree.commit('Greet', { 'a.txt': 'a\n' });
    const [{ id }] = (await json('author', ['review', '-r', 'reviewer'], here)).reviews;

    await tree.amend('Greet', { 'a.txt': 'b\n' });
    const { stdout } = await waggle('author', ['review', '-r', '*admin'], here);
    expect(stdout).toBe(`Version 2 of review ${id}: Greet\n  ${world.url}/reviews/${id}\n`);
    expect((await world.author.review(id)).participantsData).toMatchObject({
      reviewer: [],
      admin: { required: true },
    });

    await world.admin.vote(id);
    await world.reviewer.move(id, 'approved:commit');
    expect(await waggle('author', ['review'], here)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^[^\n]*main[^\n]*\n$/),
    });
    await tree.commit('More', { 'a.txt': 'c\n' });
    expect((await json('author', ['review'], here)).reviews[0].id).toBeGreaterThan(id);
  });

  it('stacks the review of a second branch on that of the first, and updates each by itself', async () => {
    const { tree, here } = await workBranch();
    const pushed = async () => (await json('author', ['review'], here)).reviews;
    await tree.commit('First', { 'a.txt': 'a\n' });
    const [first] = await pushed();
    await tree.git('switch', '-c', 'second');
    await tree.commit('Second', { 'b.txt': 'b\n' });
    const [second] = await pushed();
    expect(second).toMatchObject({ description: 'Second', stack: { position: 2 } });

    await tree.commit('More', { 'c.txt': 'c\n' });
    expect(await pushed()).toMatchObject([{ id: second.id, complexity: { files_modified: 2 } }]);
    await tree.git('switch', 'work');
    await tree.commit('Mend', { 'a.txt': 'A\n' });
    expect(await pushed()).toMatchObject([{ id: first.id, description: 'First\n\nMend' }]);
  });

  it('pushes a stack, also from a clone of the repository that the depot mirrors', async () => {
    const { depot, tree, here } = await workBranch();
    await tree.git('remote', 'set-url', 'origin', `git@example.com:team/${depot}.git`);
    await tree.commit('One', { 'a.txt': 'a\n' });
    await tree.commit('Two', { 'b.txt': 'b\n' });
    const first = (await json('author', ['review', '--stack'], here)).reviews;
    await tree.amend('Two', { 'b.txt': 'c\n' });
    expect((await json('author', ['review'], here)).reviews).toMatchObject([
      { id: first[0].id, description: 'One', versions: [{}] },
      { id: first[1].id, description: 'Two', versions: [{}, {}] },
    ]);
  });
});

describe('waggle list', () => {
  it("shows whose turn it is, in colour only if wanted, without other people's escapes", async () => {
    const { tree } = await world.newDepot();
    const id = await tree.propose('Ring \u001b[2Jthe bell @reviewer', { 'a.txt': 'a\n' });
    const env = { FORCE_COLOR: '1' };
    expect((await waggle('reviewer', ['list'], { env })).stdout).toContain(`\u001b[1m${id}`);
    const { stdout } = await waggle('reviewer', ['list'], { env: { ...env, NO_COLOR: '1' } });
    expect(stdout).toContain(`${id}  Ring [2Jthe bell @reviewer\n  review requested by author`);
    expect(stdout).not.toContain('\u001b');

    const ids = async (...args) => (await json('author', args)).reviews.map((one) => one.id);
    expect(await ids('list')).not.toContain(id);
    expect(await ids('list', '--all')).toContain(id);
  });
});

describe('waggle checkout', () => {
  it('switches to any version, and never drops a commit of your own', async () => {
    const { id, depot, tree } = await world.newReview();
    const mine = await world.reviewer.clone(depot);
    const here = { cwd: mine.folder };
    const first = await tree.git('rev-parse', 'HEAD');
    const second = await tree.amend('Shout more', { 'file.txt': 'ONE\n' });
    await tree.push(`refs/reviews/${id}`);

    await json('reviewer', ['checkout', `${world.url}/reviews/${id}`], here);
    expect(await mine.git('rev-parse', `review/${id}`, 'HEAD')).toBe(`${second}\n${second}`);
    expect(await json('reviewer', ['checkout', `${id}/1`], here)).toMatchObject({ commit: first });

    writeFileSync(join(mine.folder, 'file.txt'), 'Not committed\n');
    expect(await waggle('reviewer', ['checkout', `${id}`], here)).toMatchObject({ code: 1 });
    const own = await mine.commit('My own');
    expect((await waggle('reviewer', ['checkout', `${id}`], here)).stderr).toContain('has commits');
    expect(await mine.git('rev-parse', 'HEAD')).toBe(own);
  });
});

describe('waggle sync', () => {
  async function scene() {
    const { tree, here } = await workBranch();
    await tree.git('config', 'user.name', 'Author');
    await tree.git('config', 'user.email', 'author@example.com');
    await tree.commit('Add', { 'a.txt': numbered(9) });
    const [{ id: review }] = (await json('author', ['review'], here)).reviews;
    const read = (name = 'a.txt') => readFileSync(join(tree.folder, name), 'utf8');
    async function fix(old, text, path = 'a.txt') {
      const [{ id }] = (await world.reviewer.post('edits', { path: 'a.txt', review })).edits;
      await world.reviewer.post(`edits/${id}/text`, { path, old, new: text });
      await world.reviewer.post(`edits/${id}/save`, { action: 'shelve', comment: 'Fixed' });
    }
    const write = (text, name = 'a.txt') => writeFileSync(join(tree.folder, name), text);
    return { tree, here, read, write, fix, sync: () => waggle('author', ['sync'], here) };
  }

  it('keeps commits, amendments and uncommitted changes, and the next push is taken', async () => {
    const { tree, here, read, write, fix, sync } = await scene();
    await fix('line 1', 'theirs');
    await tree.commit('More', { 'b.txt': 'b\n' });
    write(read().replace('line 5', 'staged'));
    await tree.git('add', 'a.txt');
    write(read().replace('line 9', 'unstaged'));
    expect((await sync()).stdout).toContain('now has version 2');
    expect(read()).toMatch(/^theirs.*staged.*unstaged/s);
    expect(await tree.git('status', '--porcelain')).toBe('MM a.txt');
    expect(await tree.git('log', '--format=%s', '-3')).toBe('More\nFixed\nAdd');

    await tree.commit('Even more');
    await json('author', ['review'], here);
    await fix('line 3', 'again');
    await tree.amend('Amended', { 'b.txt': 'amended\n' });
    expect((await sync()).stdout).toContain('now has version 4');
    expect([read(), read('b.txt')]).toEqual([expect.stringContaining('again'), 'amended\n']);
    expect((await sync()).stdout).toContain('already has version 4');
    expect((await json('author', ['review'], here)).reviews[0].versions).toHaveLength(5);
  });

  it('takes a version that has all of a branch that was rewritten too', async () => {
    const { tree, here, read, fix, sync } = await scene();
    await tree.git('commit', '--amend', '--no-edit', '--date=2020-01-01T00:00:00Z');
    await fix('line 1', 'theirs');
    const other = await tree.copyFor('author');
    const [{ id }] = (await world.author.get('reviews?max=1')).reviews;
    await json('author', ['checkout', `${id}`], { cwd: other.folder });
    await other.git('rebase', '--force-rebase', '--ignore-date', 'HEAD~2');
    await other.commit('More', { 'b.txt': 'b\n' });
    await json('author', ['review'], { ...here, cwd: other.folder });
    expect(await sync()).toMatchObject({
      stderr: '',
      stdout: expect.stringContaining('has version 3'),
    });
    expect(read()).toMatch(/^theirs/);
  });

  it('changes nothing where local work is in the way', async () => {
    const { tree, read, write, fix, sync } = await scene();
    await fix('line 1', 'theirs');
    await fix('', 'theirs\n', 'new.txt');
    const state = () =>
      Promise.all(
        ['rev-parse HEAD', 'status --porcelain', 'diff', 'stash list', 'worktree list'].map(
          (args) => tree.git(...args.split(' ')),
        ),
      );
    async function expectRefusal(words) {
      const before = await state();
      expect(await sync()).toMatchObject({ code: 1, stderr: expect.stringContaining(words) });
      expect(await state()).toEqual(before);
    }

    write('new.txt\n', '.git/ignored');
    await tree.git('config', 'core.excludesFile', join(tree.folder, '.git/ignored'));
    write('mine\n', 'new.txt');
    write(read().replace('line 9', 'far away'));
    await expectRefusal('new.txt');
    expect(read('new.txt')).toBe('mine\n');
    write(read().replace('line 1', 'mine'));
    await expectRefusal('uncommitted changes conflict');
    await tree.commit('Mine');
    await expectRefusal('conflict in a.txt');
  });
});

describe('waggle watch', () => {
  it('prints a stream live, and ends cleanly', async () => {
    const { id } = await world.newReview();
    const watchers = [[], ['--json']].map((more) => start('reviewer', ['watch', `${id}`, ...more]));
    for (const { child, seen } of watchers) {
      onTestFinished(() => child.kill());
      await expect.poll(() => seen.stderr).toContain(`Watching review-${id}`);
    }
    await world.author.comment(id, 'Have a look');
    const [plain, asJson] = watchers;
    await expect.poll(() => plain.seen.stdout).toMatch(/author commented on .*: Have a look\n$/);
    await expect.poll(() => JSON.parse(asJson.seen.stdout).description).toBe('Have a look');
    plain.child.kill('SIGINT');
    expect((await plain.ended).code).toBe(0);
    expect(await waggle('reviewer', ['watch', '99999'])).toMatchObject({ code: 1 });
  });
});

it("covers the author's loop, from reading a review to its commit", async () => {
  const { tree, here } = await workBranch();
  await tree.commit('Count\n\nTo three.', { 'count.txt': 'one\r\ntwo\r\n\u001b[2J\r\n' });
  const [{ id }] = (await json('author', ['review'], here)).reviews;
  const asked = await world.reviewer.comment(id, 'Why\u001b[2J two?', {
    file: 'count.txt',
    rightLine: 2,
  });
  await tree.commit('From zero', { 'count.txt': 'zero\r\none\r\ntwo\r\n\u001b[2J\r\n' });
  expect(await waggle('author', ['commit'], here)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`differs from version 1 of review ${id}`),
  });
  await json('author', ['review'], here);

  expect((await waggle('author', ['comments'], here)).stdout).toMatch(
    /^count.txt:3\n {2}reviewer, comment \d+\n {4}Why\[2J two\?\n$/,
  );
  await json('author', ['reply', `${asked.id}`, '--resolve'], { ...here, input: 'It counts.\n' });
  expect((await json('author', ['comments'], here)).threads).toEqual([]);
  const { stdout: diff } = await waggle('reviewer', ['diff', `${id}/1`]);
  expect(diff).toContain('@@\n+one\r\n+two\r\n+\u001b[2J\r\n');

  expect(await waggle('reviewer', ['approve', `${id}/1`])).toMatchObject({ code: 1 });
  expect(await json('reviewer', ['approve', `${id}`])).toMatchObject({ version: 2 });
  expect((await waggle('author', ['show'], here)).stdout).toMatch(
    /reviewer voted up on version 2\n\nFiles\n {2}add {2}count.txt\n$/,
  );
  expect(await json('author', ['commit'], here)).toMatchObject({
    queued: false,
    commit: await tree.remoteHead(),
  });
});

it('completes commands, flags and their values', async () => {
  const offered = async (...words) => (await waggle('nobody', ['complete', '--', ...words])).stdout;
  expect((await waggle('nobody', ['completion', 'bash'])).stdout).toContain('waggle complete --');
  expect(await offered('comm')).toMatch(/^comments\t.*\ncommit\t/);
  expect(await offered('commit', '--strategy', 'sq')).toMatch(/^squash/);
});
