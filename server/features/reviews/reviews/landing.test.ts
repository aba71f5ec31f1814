import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { sharedServer } from '../../../testing/test-server.ts';
import { numbered } from '../../../testing/work-tree.ts';

const world = sharedServer();
const TEXT = numbered(12);
const edited = (...lines) =>
  lines.reduce((text, line) => text.replace(`line ${line}\n`, `edited ${line}\n`), TEXT);
const filesOf = async (id) => (await world.author.get(`reviews/${id}/files`)).files;

async function land(tree, id, format = '%B') {
  const reply = await world.reviewer.move(id, 'approved:commit');
  expect(reply.status, reply.text).toBe(200);
  await tree.git('fetch');
  return tree.git('log', '-1', '--date=raw', `--format=${format}`, 'origin/main');
}

/** Commits on main beside the work at HEAD, and pushes that. */
async function moveMain(tree, files) {
  const work = await tree.git('rev-parse', 'HEAD');
  await tree.git('switch', '--detach', 'origin/main');
  await tree.commit('Meanwhile', files);
  await tree.git('push', 'origin', 'HEAD:main');
  await tree.git('switch', '--detach', work);
}

describe('a review with two merge bases', () => {
  it('shows and lands both of its undos, also after garbage is collected', async () => {
    const { depot, tree } = await world.newDepot({ a: 'a\n', b: 'b\n' });
    await tree.git('branch', 'work');
    const onMain = await tree.commit('Edit a', { a: 'A\n' });
    await tree.git('switch', 'work');
    const onWork = await tree.commit('Edit b', { b: 'B\n' });
    await tree.git('merge', '--no-edit', onMain);
    await tree.git('switch', 'main');
    await tree.git('merge', '--no-edit', onWork);
    await tree.git('push');
    await tree.git('switch', 'work');
    const id = await tree.propose('Undo both', { a: 'a\n', b: 'b\n' });
    await tree.git('push', 'origin', 'work');
    await tree.git(`--git-dir=${world.app.settings.data}/depots/${depot}.git`, 'gc', '--prune=now');

    expect((await filesOf(id)).map(({ path }) => path)).toEqual(['a', 'b']);
    const compared = await world.author.get(`depots/${depot}/compare?head=work`);
    expect(compared.files.map(({ path }) => path)).toEqual(['a', 'b']);
    expect(await land(tree, id)).toBe('Undo both');
    expect(await tree.git('diff', 'work', 'origin/main')).toBe('');
  });
});

describe('a review whose first commit has reached the branch by itself', () => {
  it('does not take that back unseen', async () => {
    const { tree } = await world.newDepot();
    const first = await tree.commit('Add a', { a: 'a\n' });
    const id = await tree.propose('Add b instead', { a: null, b: 'b\n' });
    await tree.git('push', 'origin', `${first}:main`);
    expect((await world.reviewer.move(id, 'approved:commit')).text).toContain(
      'would also change a.',
    );

    await world.author.post(`reviews/${id}/rebase`);
    expect((await filesOf(id)).map(({ path }) => path)).toEqual(['a', 'b']);
    await land(tree, id);
    expect(await tree.git('ls-tree', '--name-only', 'origin/main')).toBe('README.md\nb');
  });
});

describe('.gitattributes', () => {
  it('makes distant edits of a file conflict, in the check, the update and the commit', async () => {
    const { tree } = await world.newDepot({
      'x/.gitattributes': '*.lock -merge\n',
      'x/a.lock': TEXT,
    });
    const id = await tree.propose('Top', { 'x/a.lock': edited(1) });
    await moveMain(tree, { 'x/a.lock': edited(12) });

    await expect
      .poll(async () => (await world.author.review(id)).drift?.files)
      .toEqual(['x/a.lock']);
    expect(await world.author.refusal('POST', `reviews/${id}/rebase`, {})).toContain('x/a.lock');
    expect((await world.reviewer.move(id, 'approved:commit')).text).toContain('x/a.lock');
  });

  it('merges edits of one line as a union, and an update by it keeps the votes', async () => {
    const { tree } = await world.newDepot({
      '.gitattributes': 'NEWS merge=union\n',
      NEWS: 'old\n',
    });
    const id = await tree.propose('Mine', { NEWS: 'old\nmine\n' });
    await world.reviewer.vote(id);
    await moveMain(tree, { NEWS: 'old\ntheirs\n' });

    expect((await world.author.post(`reviews/${id}/rebase`)).reviews[0].upVotes).toEqual([
      'reviewer',
    ]);
    await land(tree, id);
    expect(await tree.git('show', 'origin/main:NEWS')).toBe('old\ntheirs\nmine');
  });

  it("makes a file binary by the base's word, never by the change's own", async () => {
    const attributes = '*.dump -diff\n*.pack binary\n';
    const { tree } = await world.newDepot({ '.gitattributes': attributes, 'a.dump': TEXT });
    const id = await tree.propose('Hide', {
      '.gitattributes': `${attributes}*.js -diff\n`,
      'a.dump': edited(1),
      'b blob 3/c.pack': TEXT,
      'evil.js': TEXT,
    });
    expect((await filesOf(id)).slice(1)).toMatchObject([
      { type: 'binary', markedBinary: true, added: 0 },
      { type: 'binary', markedBinary: true },
      { type: 'text', added: 12 },
    ]);
  });
});

describe('a squash', () => {
  it('names every author, and keeps all trailers where Git finds them', async () => {
    const { tree } = await world.newDepot();
    await tree.commit('First\n\nWhy.\n\nSigned-off-by: Author <author@example.com>\nRefs: 7', {
      a: 'a',
    });
    await tree.commit(
      'Second\n\nReviewed-by: Demo <demo@example.org>',
      { b: 'b' },
      '--author=Guest <guest@example.org>',
    );
    const id = await tree.propose('Third', { c: 'c' });

    expect(await land(tree, id, '%ae%n%s%n%b')).toBe(
      [
        'author@example.com\nFirst\nWhy.\n\nSecond\n\nThird\n',
        await tree.git('log', '-1', '--format=%(trailers:only)', 'origin/main'),
      ].join('\n'),
    );
    expect(
      (await tree.git('log', '-1', '--format=%(trailers:only)', 'origin/main')).split('\n'),
    ).toEqual([
      'Signed-off-by: Author <author@example.com>',
      'Refs: 7',
      'Reviewed-by: Demo <demo@example.org>',
      'Co-authored-by: Guest <guest@example.org>',
    ]);
  });

  it('does not come back with the work that its author builds on it', async () => {
    const { tree } = await world.newDepot();
    await tree.commit('One', { a: 'a\n' });
    const first = await tree.propose('Two', { b: 'b\n' });
    await land(tree, first);
    await moveMain(tree, { a: null });
    await tree.commit('Three', { b: 'B\n' });
    const { review: second, stderr } = await tree.push('refs/for/main');

    expect(stderr).toContain('It leaves out 2 commits');
    expect(await filesOf(second)).toMatchObject([{ path: 'b', action: 'edit' }]);
    expect(await land(tree, second)).toBe('Three');
    expect(await tree.git('ls-tree', '--name-only', 'origin/main')).toBe('README.md\nb');
  });
});

describe('a squash of a review with a merge', () => {
  /** Merges two commits, built on `from`, that add a secret and remove it. Returns the later one. */
  async function mergeSide(tree, from: string, files = {}) {
    const work = await tree.git('rev-parse', 'HEAD');
    await tree.git('switch', '--detach', from);
    await tree.commit('Leak', { secret: 'oops\n' }, '--author=Dan <dan@example.org>');
    const side = await tree.commit('Unleak', { secret: null, ...files });
    await tree.git('switch', '--detach', work);
    await tree.git('merge', '--no-ff', '-m', 'Merge', side);
    return side;
  }

  it("leaves out a side that only the review's own branch has, and credits its authors", async () => {
    const { tree, id } = await world.newReview();
    const head = await tree.remoteHead();
    await world.reviewer.vote(id);
    const side = await mergeSide(tree, head);
    await tree.push('refs/heads/topic');
    await tree.push(`refs/reviews/${id}`);
    await tree.git('push', 'origin', `${side}:refs/heads/too-late`);

    expect((await world.author.review(id)).upVotes).toEqual(['reviewer']);
    expect(await land(tree, id, '%P %(trailers)')).toBe(
      `${head} Co-authored-by: Dan <dan@example.org>`,
    );
  });

  it('outdates votes once it would bring in another branch, but not by an update', async () => {
    const { tree, id } = await world.newReview();
    await world.reviewer.move(id, 'approved');
    const side = await mergeSide(tree, 'origin/main');
    await tree.git('push', 'origin', `${side}:refs/tags/side`);
    await tree.push(`refs/reviews/${id}`);
    expect(await world.author.review(id)).toMatchObject({ state: 'needsReview', upVotes: [] });

    await world.reviewer.vote(id);
    await moveMain(tree, { other: 'x\n' });
    const head = await tree.remoteHead();
    const [updated] = (await world.author.post(`reviews/${id}/rebase`)).reviews;
    expect(updated.upVotes).toEqual(['reviewer']);
    expect(await land(tree, id, '%P')).toBe(`${head} ${side}`);
  });

  it("takes a pull of a shared topic for the review's own work, also in an update", async () => {
    const { tree } = await world.newDepot();
    const start = await tree.commit('Start the topic', { a: 'a\n' });
    await tree.commit('Mine', { b: 'b\n' });
    const side = await mergeSide(tree, start, { c: 'c\n' });
    await tree.git('push', 'origin', `${side}:refs/heads/topic`);
    const { review: id } = await tree.push('refs/for/main');
    await moveMain(tree, { other: 'x\n' });
    const head = await tree.remoteHead();

    await world.author.post(`reviews/${id}/rebase`);
    await tree.git('fetch', 'origin', `refs/reviews/${id}/2`);
    expect(await tree.git('rev-list', '--merges', 'FETCH_HEAD')).toBe('');
    expect(await land(tree, id, '%P')).toBe(head);
  });
});

describe('a merge that changes no file', () => {
  it('is reviewed, updated and committed, though an empty commit is not', async () => {
    const { tree } = await world.newDepot();
    await tree.git('switch', '-c', 'old');
    const old = await tree.commit('Old fix', { old: 'old\n' });
    await tree.git('switch', 'main');
    await tree.commit('Nothing');
    expect((await tree.push('refs/for/main')).stderr).toContain('change no files');
    await tree.git('reset', '--hard', 'origin/main');
    await tree.git('merge', '-s', 'ours', '--no-edit', 'old');
    const { review: id } = await tree.push('refs/for/main');
    await moveMain(tree, { b: 'b\n' });
    const head = await tree.remoteHead();

    await world.author.post(`reviews/${id}/rebase`);
    expect(await land(tree, id, '%P %s')).toBe(`${head} ${old} Merge branch 'old'`);
    expect(await tree.git('diff', head, 'origin/main')).toBe('');
  });
});

describe('a commit that names a review', () => {
  it("commits it only once it reaches the review's own branch", async () => {
    const { tree, id } = await world.newReview();
    await world.reviewer.move(id, 'approved');
    await tree.amend(`Shout two #review-${id}`);
    await tree.push('refs/heads/topic');
    const { tables } = world.app.database;
    await expect.poll(() => tables.tasks.count({ type: 'review.keywords' })).toBe(0);
    expect((await world.author.review(id)).pending).toBe(true);

    const commit = await tree.git('rev-parse', 'HEAD');
    const { id: changeId } = await tables.changes.findOne({
      depot: (await world.author.review(id)).depot,
      commit,
      status: 'submitted',
    });
    expect(
      await world.author.refusal('POST', `reviews/${id}/replacewithchange`, { changeId }),
    ).toEqual({
      changeId: expect.stringContaining('is not on'),
    });

    await tree.push('refs/heads/main');
    await expect.poll(async () => (await world.author.review(id)).commits).toEqual([changeId]);
  });
});

describe('a commit that differs only in its header', () => {
  it('is a version that keeps the votes, and its author, date and zone land', async () => {
    const { tree, id } = await world.newReview();
    await world.reviewer.vote(id);
    await tree.git(
      'commit',
      '--amend',
      '--no-edit',
      '--author=Right <Right@example.org>',
      '--date=1700000000 +0930',
    );
    expect((await tree.push(`refs/reviews/${id}`)).stderr).toContain('Version 2');
    await moveMain(tree, { other: 'x\n' });
    expect((await world.author.post(`reviews/${id}/rebase`)).reviews[0].upVotes).toEqual([
      'reviewer',
    ]);
    await moveMain(tree, { other: 'y\n' });

    expect(await land(tree, id, '%an|%ae|%ad')).toBe('Right|Right@example.org|1700000000 +0930');
    const [change] = (await world.author.review(id)).commits;
    expect((await world.author.get(`changes/${change}`)).changes[0].user).toBe('author');
  });

  it('lands with the signature that was added to it', async () => {
    const { tree, id } = await world.newReview();
    const raw = await tree.git('cat-file', 'commit', 'HEAD');
    const file = join(tree.folder, '.git/signed');
    await writeFile(
      file,
      `${raw.replace('\n\n', '\ngpgsig -----BEGIN SSH SIGNATURE-----\n demo\n\n')}\n`,
    );
    const signed = await tree.git('hash-object', '-w', '-t', 'commit', file);
    await tree.git('push', 'origin', `${signed}:refs/reviews/${id}`);
    expect(await land(tree, id, '%H')).toBe(signed);
  });
});

describe('a description', () => {
  it("follows several commits' messages, also after an update, until someone edits it", async () => {
    const { tree } = await world.newDepot();
    await tree.commit('Add a', { a: 'a\n' });
    const id = await tree.propose('wip stuff', { b: 'b\n' });
    await moveMain(tree, { other: 'x\n' });
    await world.author.post(`reviews/${id}/rebase`);
    await tree.amend('Add b');
    await tree.push(`refs/reviews/${id}`);
    expect((await world.author.review(id)).description).toBe('Add a\n\nAdd b');

    const edit = { description: 'Add a', updateOriginalChangelist: true };
    await world.author.call('PUT', `reviews/${id}/description`, edit);
    await tree.propose('Add c', { c: 'c\n' });
    expect(await land(tree, id)).toBe('Add a');
  });
});
