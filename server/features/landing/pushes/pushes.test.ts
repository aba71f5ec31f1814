import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { Person } from '../../../testing/person.ts';
import { sharedServer } from '../../../testing/test-server.ts';
import { WorkTree } from '../../../testing/work-tree.ts';

const world = sharedServer({ limits: { push_bytes: 4 * 1024 * 1024, review_files: 20 } });

const submittedIn = (depot) =>
  world.app.database.tables.changes.find({ depot, status: 'submitted' }, { sort: { id: 1 } });

describe('a push to a branch', () => {
  it('numbers new commits parents first, and each only once', async () => {
    const { depot, tree } = await world.newDepot();
    await tree.commit('Second', { 'a.txt': 'a' });
    await tree.commit('Third', { 'b.txt': 'b' });
    expect((await tree.push('refs/heads/topic/one')).ok).toBe(true);
    expect((await tree.push('refs/heads/main')).ok).toBe(true);

    const changes = await submittedIn(depot);
    expect(changes.map(({ description, branch }) => [description, branch])).toEqual([
      ['Start', 'main'],
      ['Second', 'topic/one'],
      ['Third', 'topic/one'],
    ]);
  });

  it('cannot rewrite or delete a protected branch', async () => {
    const { tree } = await world.newDepot();
    const head = await tree.remoteHead();
    await tree.amend('Rewritten');

    expect((await tree.push('refs/heads/main', '--force')).stderr).toContain('main is protected');
    expect((await tree.attempt('push', 'origin', ':main')).stderr).toContain('cannot be deleted');
    expect(await tree.remoteHead()).toBe(head);
  });

  it('keeps the commits that a rewrite drops, out of sight', async () => {
    const { depot, tree } = await world.newDepot();
    const dropped = await tree.commit('Dropped', { 'a.txt': 'a' });
    await tree.push('refs/heads/topic');
    const replacement = await tree.amend('Replacement');
    expect((await tree.push('refs/heads/topic', '--force')).ok).toBe(true);
    await tree.git('push', 'origin', ':topic');

    const bare = `--git-dir=${world.app.settings.data}/depots/${depot}.git`;
    await tree.git(bare, 'gc', '--prune=now');
    expect(await tree.git(bare, 'cat-file', '-t', dropped)).toBe('commit');
    expect(await tree.git(bare, 'cat-file', '-t', replacement)).toBe('commit');
    expect(await tree.git('ls-remote', 'origin')).not.toContain(dropped);
  });

  it('makes the likeliest branch of an empty depot its default, and says so', async () => {
    await world.admin.post('depots', { name: 'classic' });
    const tree = await WorkTree.init('author', 'develop');
    await tree.commit('Start', { 'a.txt': 'a' });
    await tree.git('branch', 'bugfix/typo');
    const { stderr } = await tree.attempt('push', '--all', world.author.remote('classic'));
    expect(stderr).toContain('The default branch is now develop.');

    const [depot] = (await world.admin.get('depots/classic')).depots;
    expect(depot).toMatchObject({ defaultBranch: 'develop', protectedBranches: ['develop'] });
    expect(await (await world.visitor.clone('classic')).git('branch', '--show-current')).toBe(
      'develop',
    );
  });

  it('lets exactly one of two simultaneous pushes through', async () => {
    const { depot, tree } = await world.newDepot();
    const rival = await world.reviewer.clone(depot);
    const commits = [await tree.commit('Mine'), await rival.commit('Theirs')];

    const pushes = await Promise.all([tree.push('refs/heads/main'), rival.push('refs/heads/main')]);
    expect(pushes.filter(({ ok }) => ok)).toHaveLength(1);
    expect(await tree.remoteHead()).toBe(commits[pushes.findIndex(({ ok }) => ok)]);
  });

  it('marks a review committed when it brings its head version', async () => {
    const { tree, id } = await world.newReview();
    await tree.push('refs/heads/main');
    const review = await world.author.review(id);
    expect(review).toMatchObject({ pending: false, state: 'needsReview' });
    expect(review.commits).toHaveLength(1);
  });

  it('takes tags, light and annotated', async () => {
    const { tree } = await world.newDepot();
    await tree.git('tag', 'light');
    await tree.git('tag', '-m', 'Release', 'v1');
    await tree.git('push', 'origin', '--tags');
    expect(await tree.remoteHead('refs/tags/v1')).toBe(await tree.git('rev-parse', 'v1'));
    expect(await tree.remoteHead('refs/tags/light')).toBe(await tree.git('rev-parse', 'HEAD'));
  });

  it("takes Git's notes for others to fetch, and lets nobody drop a colleague's", async () => {
    const { depot, tree } = await world.newDepot();
    const other = await world.reviewer.clone(depot);
    for (const one of [tree, other]) await one.git('notes', 'add', '-m', `By ${one.user}`);
    await tree.git('push', 'origin', 'refs/notes/commits');
    const forced = await other.attempt('push', '--force', 'origin', 'refs/notes/commits');
    expect(forced.stderr).toContain('That would drop notes.');
    await other.git('fetch', 'origin', '+refs/notes/*:refs/notes/*');
    expect(await other.git('notes', 'show')).toBe('By author');
  });

  it('of a topic links to its review, which starts from the template and follows it', async () => {
    const { depot, tree } = await world.newDepot({
      '.github/PULL_REQUEST_TEMPLATE.md': '\uFEFF## Why\r\n',
    });
    await tree.commit('Mend', { 'a.txt': 'a' });
    expect((await tree.push('refs/heads/fix/a+b')).stderr).toContain(
      `/compare?depot=${depot}&base=main&head=fix%2Fa%2Bb`,
    );
    const request = { base: 'main', head: 'fix/a+b', template: true };
    const [{ id, description }] = (await world.author.post(`depots/${depot}/reviews`, request))
      .reviews;
    expect(description.trim()).toBe('Mend\n\n## Why');

    await tree.commit('More', { 'b.txt': 'b' });
    const { stderr } = await tree.push('refs/heads/fix/a+b');
    expect([stderr.includes(`Version 2 of review ${id}`), stderr.includes('/compare')]).toEqual([
      true,
      false,
    ]);
    expect((await world.author.review(id)).description).toContain('## Why');
  });

  it('makes none of an atomic push if one part is refused, and the rest of an ordinary one', async () => {
    const { tree } = await world.newDepot();
    const commit = await tree.amend('Rewritten');
    const refs = ['origin', '+HEAD:refs/heads/main', 'HEAD:refs/heads/other'];

    await tree.attempt('push', '--atomic', ...refs);
    expect(await tree.remoteHead('refs/heads/other')).toBe('');
    await tree.attempt('push', ...refs);
    expect(await tree.remoteHead('refs/heads/other')).toBe(commit);
  });

  it('is refused alone where its name clashes, is HEAD or is not UTF-8', async () => {
    const { tree } = await world.newDepot();
    const head = await tree.git('rev-parse', 'HEAD');
    const latin1 = Buffer.from(`${head} refs/heads/caf\xe9\n`, 'latin1');
    writeFileSync(join(tree.folder, '.git', 'packed-refs'), latin1);
    const names = ['main/x', 'HEAD', 'fine'].map((name) => `main:refs/heads/${name}`);
    const { stderr } = await tree.attempt(
      'push',
      'origin',
      ...names,
      'refs/heads/caf*:refs/heads/caf*',
    );

    expect(stderr).toMatch(/beside the branch main.*named HEAD.*in UTF-8/s);
    expect((await tree.git('ls-remote', '--heads', 'origin')).match(/refs\S+/g)).toEqual([
      'refs/heads/fine',
      'refs/heads/main',
    ]);
  });

  it('is refused if nobody could check it out', async () => {
    const { tree } = await world.newDepot();
    const blob = Buffer.from(await tree.git('rev-parse', 'HEAD:README.md'), 'hex');
    writeFileSync(join(tree.folder, 'raw'), Buffer.concat([Buffer.from('100644 .git\0'), blob]));
    const root = await tree.git('hash-object', '-w', '-t', 'tree', '--literally', 'raw');
    const commit = await tree.git('commit-tree', '-p', 'HEAD', '-m', 'Broken', root);
    expect((await tree.attempt('push', 'origin', `${commit}:main`)).stderr).toContain('hasDotgit');
  });

  it('of many branches at once is one piece of news, and lands every review among them', async () => {
    const { depot, tree } = await world.newDepot();
    const reviews = [];
    for (let n = 0; n < 22; n++) {
      await tree.commit(`Step ${n}`, { 'a.txt': `${n}` });
      await tree.git('branch', `step${n}`);
      reviews.push((await tree.push('refs/for/main', '-o', 'new')).review);
    }
    await tree.git('push', '--all');
    expect(
      await world.app.database.tables.reviews.count({ id: { $in: reviews }, pending: false }),
    ).toBe(22);

    for (let n = 0; n < 6; n++) {
      await tree.git('checkout', '-b', `side${n}`, 'main');
      await tree.commit(`Side ${n}`);
    }
    await tree.git('push', '--all');
    const { activity } = await world.visitor.get('activity?max=2');
    expect(activity.map(({ details }) => details.count)).toEqual([6, 22]);
    expect(await submittedIn(depot)).toHaveLength(29);
  });
});

describe('a push for review', () => {
  it('makes one review of all new commits, prints its link, and leaves the branch', async () => {
    const { depot, tree } = await world.newDepot();
    const head = await tree.remoteHead();
    await tree.commit('First', { 'a.txt': 'a\n' });
    const tip = await tree.commit('Second', { 'b.txt': 'b\n' });
    const { stderr, review: id } = await tree.push('refs/for/main');

    expect(stderr).toContain(`${world.url}/reviews/${id}`);
    expect(await world.author.review(id)).toMatchObject({
      author: 'author',
      depot,
      description: 'First\n\nSecond',
      state: 'needsReview',
      pending: true,
    });
    expect(await tree.remoteHead()).toBe(head);
    expect(await tree.remoteHead(`refs/reviews/${id}/1`)).toBe(tip);
  });

  it('continues my review that shares a commit, unless told that it is new', async () => {
    const { tree, id } = await world.newReview();
    expect(await tree.propose('Fix up', { 'b.txt': 'b\n' })).toBe(id);
    expect(await world.author.review(id)).toMatchObject({ description: 'Shout two\n\nFix up' });

    await tree.commit('Build on it', { 'c.txt': 'c\n' });
    const { review: stacked } = await tree.push('refs/for/main', '-o', 'new');
    expect(stacked).toBeGreaterThan(id);
    expect(await tree.propose('Fix that up', { 'd.txt': 'd\n' })).toBe(stacked);
  });

  it('continues my review that shares a Change-Id, and takes over the reworded message', async () => {
    const { tree } = await world.newDepot();
    const id = await tree.propose('Tpyo\n\nChange-Id: I123', { 'a.txt': 'a\n' });
    expect(await tree.propose('Typo\n\nChange-Id: I123', { 'a.txt': 'b\n' }, '--amend')).toBe(id);
    expect((await world.author.review(id)).description).toBe('Typo\n\nChange-Id: I123');
  });

  it("never continues someone else's review", async () => {
    const { depot, id } = await world.newReview();
    const other = await world.reviewer.clone(depot);
    await other.git('pull', 'origin', `refs/reviews/${id}/1`);
    expect(await other.propose('On top', { 'b.txt': 'b\n' })).not.toBe(id);
  });

  it('adds a version after an amend, and keeps the earlier one for ever', async () => {
    const { depot, tree, id } = await world.newReview();
    const first = await tree.git('rev-parse', 'HEAD');
    await tree.amend('Shout two', { 'file.txt': 'one\nTWO!\nthree\n' });
    expect((await tree.push(`refs/reviews/${id}`)).stderr).toContain(`Version 2 of review ${id}`);

    await tree.git(`--git-dir=${world.app.settings.data}/depots/${depot}.git`, 'gc', '--prune=now');
    const visitor = await world.visitor.clone(depot);
    await visitor.git('fetch', 'origin', `refs/reviews/${id}/1`);
    expect(await visitor.git('rev-parse', 'FETCH_HEAD')).toBe(first);
  });

  it('is refused together with a push to its branch, or once it is committed', async () => {
    const { tree, id } = await world.newReview();
    await world.reviewer.move(id, 'approved:commit', 'Other words');
    expect((await tree.push(`refs/reviews/${id}`)).stderr).toContain('is already committed');
    expect((await tree.push('refs/for/main')).stderr).toContain(`committed, as review ${id}.`);
    expect((await tree.push('refs/for/main', '-o', 'new')).review).toBeGreaterThan(id);

    await tree.git('pull', '--rebase');
    await tree.commit('Both ways', { 'b.txt': 'b' });
    const both = await tree.attempt('push', 'origin', 'HEAD:refs/for/main', 'HEAD:main');
    expect(both.stderr).toContain('This push also moves main');
  });

  it('makes no version of the same thing pushed twice', async () => {
    const { tree, id } = await world.newReview();
    expect(await tree.push('refs/for/main')).toMatchObject({ ok: true, review: id });
    expect((await world.author.review(id)).versions).toHaveLength(1);
  });

  it.each([
    ['refs/for/nowhere', 'has no branch nowhere'],
    ['refs/reviews/99999', 'There is no review 99999'],
    ['refs/reviews/1/9', 'Push to a branch, a tag'],
    ['refs/other/x', 'Push to a branch, a tag'],
    ['refs/waggle/shelves/1', 'Push to a branch'],
  ])('is refused at %s', async (ref, reason) => {
    const { tree } = await world.newDepot();
    await tree.commit('Work', { 'a.txt': 'a' });
    expect(await tree.push(ref)).toMatchObject({
      ok: false,
      stderr: expect.stringContaining(reason),
    });
  });

  it('is refused with nothing to review, unrelated history or too many files', async () => {
    const { tree } = await world.newDepot();
    expect((await tree.push('refs/for/main')).stderr).toContain('no new commits');
    await tree.commit('Empty');
    expect((await tree.push('refs/for/main')).stderr).toContain('change no files');
    const files = (length) => Object.fromEntries(Array.from({ length }, (_, n) => [n, `${n}`]));
    await tree.commit('Many', files(21));
    expect((await tree.push('refs/for/main')).stderr).toContain('21 files, and the limit is 20');
    await tree.commit('Far too many', files(41));
    expect((await tree.push('refs/for/main')).stderr).toContain('to count, and the limit is 20');
    await tree.git('checkout', '--orphan', 'other');
    await tree.commit('Unrelated');
    expect((await tree.push('refs/for/main')).stderr).toContain('share no history');
  });
});

describe('a shelve', () => {
  it('makes a pending change on no visible ref, which can get a review later', async () => {
    const { tree } = await world.newDepot();
    const commit = await tree.commit('Half done', { 'a.txt': 'a\n' });
    const { change, review } = await tree.push('refs/shelve/main');

    expect(review).toBeNaN();
    expect(await tree.git('ls-remote', 'origin')).not.toContain(commit);
    expect((await world.visitor.get(`changes/${change}`)).changes).toMatchObject([
      { status: 'pending', user: 'author', description: 'Half done', review: null },
    ]);

    const request = () =>
      world.author.send('POST', 'reviews', { change }, { 'Idempotency-Key': 'k' });
    const { json } = await request();
    expect(json.data.reviews).toMatchObject([{ changes: [change], pending: true }]);
    expect((await request()).json).toEqual(json);
    expect((await world.author.send('POST', 'reviews', { change })).status).toBe(400);
  });

  it('follows the keyword in its description', async () => {
    const { tree } = await world.newDepot();
    await tree.commit('Not yet #review #wip', { 'a.txt': 'a\n' });
    expect((await tree.push('refs/shelve/main')).review).toBeNaN();

    await tree.amend('Ready #review');
    const { review: id } = await tree.push('refs/shelve/main');
    expect((await world.author.review(id)).description).toBe('Ready');

    await tree.amend(`Again #review-${id}`, { 'a.txt': 'b\n' });
    await tree.push('refs/shelve/main');
    expect((await world.author.review(id)).versions).toHaveLength(2);
  });
});

describe('Git over HTTP', () => {
  it('lets a visitor clone but not push, and takes a token as the password', async () => {
    const { depot } = await world.newDepot();
    const tree = await world.visitor.clone(depot);
    await tree.commit('Work', { 'a.txt': 'a' });
    expect((await tree.push('refs/for/main')).ok).toBe(false);

    const wrong = new Person(world.url, 'author', 'wrong');
    expect((await tree.attempt('push', wrong.remote(depot))).stderr).toContain(
      'Authentication failed',
    );

    const [{ token }] = (await world.author.post('tokens', { name: 'git' })).tokens;
    const withToken = new Person(world.url, 'author', token);
    expect((await tree.attempt('push', withToken.remote(depot))).ok).toBe(true);
  });

  it.each([0, 1, 2])('speaks protocol version %i, also shallow', async (version) => {
    const { depot, tree } = await world.newDepot();
    await tree.commit('Second');
    await tree.git('-c', `protocol.version=${version}`, 'push');
    const clone = ['clone', '--depth=1', world.visitor.remote(depot), 'copy'];
    await tree.git('-c', `protocol.version=${version}`, ...clone);
    expect(await tree.git('-C', 'copy', 'log', '--format=%s')).toBe('Second');
  });

  it('takes a push that arrives in chunks, and refuses one past the limit', async () => {
    const { tree } = await world.newDepot();
    await tree.commit('Large', { 'large.bin': randomBytes(2 * 1024 * 1024) });
    expect((await tree.push('refs/heads/main')).ok).toBe(true);
    await tree.commit('Huge', { 'huge.bin': randomBytes(12 * 1024 * 1024) });
    const refused = await tree.push('refs/heads/main');
    expect(refused.ok).toBe(false);
    expect(refused.stderr).toContain('The limit for one push is 4 MB');
  });

  it('says so when a depot is unknown or archived', async () => {
    await expect(world.visitor.clone('nothing')).rejects.toThrow('There is no depot nothing');
    const { depot, tree } = await world.newDepot();
    await world.admin.call('PATCH', `depots/${depot}`, { archived: true });
    await tree.commit('Work', { 'a.txt': 'a' });
    expect((await tree.push('refs/for/main')).stderr).toContain('is archived');
    expect(await (await world.visitor.clone(depot)).git('log', '--format=%s')).toBe('Start');
  });
});
