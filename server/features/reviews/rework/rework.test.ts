import { describe, expect, it } from 'vitest';
import { sharedServer } from '../../../testing/test-server.ts';
import { numbered } from '../../../testing/work-tree.ts';

const world = sharedServer();
const TEXT = numbered(20);
const edited = (...lines) => ({
  'file.txt': lines.reduce((text, line) => text.replace(`line ${line}\n`, `LINE ${line}\n`), TEXT),
});
const eventually = (id, pick) =>
  expect.poll(async () => pick(await world.author.review(id)), { timeout: 20_000 });
const filesOf = async (id) =>
  (await world.author.get(`reviews/${id}/files`)).files.map(
    (file) => `${file.action} ${file.depotFile.split('/').pop()}`,
  );

/** An approved review of line 2, and a second clone that moves the branch. */
async function approvedReview() {
  const { depot, tree } = await world.newDepot({ 'file.txt': TEXT });
  const id = await tree.propose('Shout line 2', edited(2));
  await world.reviewer.move(id, 'approved');
  const other = await world.reviewer.clone(depot);
  async function advance(files, branch = 'main') {
    await other.commit('Move on', files);
    await other.push(`refs/heads/${branch}`);
  }
  return { depot, tree, id, other, advance };
}

async function lastChange(depot) {
  return (await world.author.get(`changes?path=//${depot}`)).changes[0].id;
}

describe('a review that its branch has left behind', () => {
  it('is updated with one call, and keeps its votes, approval and author', async () => {
    const { tree, id, advance } = await approvedReview();
    expect((await world.author.send('POST', `reviews/${id}/rebase`, {})).text).toContain(
      'already up to date',
    );
    await advance(edited(15));
    await eventually(id, ({ drift }) => drift).toEqual({ files: [], count: 0 });

    expect((await world.visitor.send('POST', `reviews/${id}/rebase`, {})).status).toBe(401);
    expect((await world.author.send('POST', `reviews/${id}/rebase`, { version: 2 })).status).toBe(
      409,
    );
    const [review] = (await world.reviewer.post(`reviews/${id}/rebase`, { version: 1 })).reviews;
    expect((await world.author.get(`reviews/${id}/activity`)).activity[0].action).toBe('rebased');
    expect(review).toMatchObject({
      state: 'approved',
      upVotes: ['reviewer'],
      drift: null,
      blockers: [],
    });
    await tree.git('fetch', 'origin', `refs/reviews/${id}/2`);
    expect(await tree.git('show', 'FETCH_HEAD:file.txt')).toBe(edited(2, 15)['file.txt'].trim());
    const origin = (commit) => tree.git('log', '-1', '--format=%ae %at %B', commit);
    expect(await origin('FETCH_HEAD')).toBe(await origin('HEAD'));
  });

  it('keeps them through a pushed rebase, unless that changes anything else', async () => {
    const { tree, id, advance } = await approvedReview();
    await advance(edited(15));
    await tree.git('pull', '--rebase');
    await tree.push(`refs/reviews/${id}`);
    expect(await world.author.review(id)).toMatchObject({
      state: 'approved',
      upVotes: ['reviewer'],
    });

    await advance(edited(15, 18));
    await tree.git('pull', '--rebase');
    await tree.amend('Shout line 2', edited(2, 15));
    await tree.push(`refs/reviews/${id}`);
    expect(await world.author.review(id)).toMatchObject({ state: 'needsReview', upVotes: [] });
  });

  it('keeps its turns in a project, and adds that of its author for a conflict', async () => {
    const { depot, tree } = await world.newProject();
    const id = await tree.propose('Shout two @reviewer', { 'file.txt': 'one\nTWO\nthree\n' });
    const other = await world.reviewer.clone(depot);
    await other.commit('Count in digits', { 'file.txt': '1\n2\n3\n' });
    await other.push('refs/heads/main');

    await eventually(id, ({ drift }) => drift?.count).toBe(1);
    expect((await world.author.review(id)).turns).toMatchObject([
      { user: 'reviewer', reason: 'asked' },
      { user: 'author', reason: 'conflict' },
    ]);
  });

  it('names its conflicts, calls its author, and refuses the update, until they are gone', async () => {
    const { id, other, advance } = await approvedReview();
    await world.reviewer.move(id, 'needsReview');
    // The commit is numbered on another branch first, so main gains no new change.
    await advance({ 'file.txt': TEXT.replace('line 2\n', 'second\n') }, 'side');
    await other.push('refs/heads/main');
    const conflict = { kind: 'conflict', branch: 'main', files: ['file.txt'], count: 1 };
    await eventually(id, ({ blockers }) => blockers).toContainEqual(conflict);
    expect((await world.author.review(id)).turns).toMatchObject([
      { user: 'author', reason: 'conflict' },
    ]);

    const refusal = await world.author.send('POST', `reviews/${id}/rebase`, {});
    expect(refusal.status).toBe(409);
    expect(refusal.text).toMatch(new RegExp(`file.txt.*refs/reviews/${id}`));

    await advance({ 'file.txt': TEXT });
    await eventually(id, ({ blockers, turns }) => [blockers, turns]).toEqual([
      [{ kind: 'approval' }],
      [],
    ]);
  });

  it('is checked however many others the branch has', async () => {
    const { depot, tree } = await world.newDepot();
    for (let count = 0; count < 22; count++)
      await tree.commit(`Add ${count}`, { [`f${count}`]: 'x\n' });
    await tree.push('refs/for/main', '-o', 'stack');
    const { reviews, tasks } = world.app.database.tables;
    const patience = { timeout: 20_000 };
    await expect.poll(() => tasks.count({}), patience).toBe(0);

    await tree.git('reset', '--hard', 'origin/main');
    const head = await tree.commit('Move on', { other: 'x\n' });
    await tree.push('refs/heads/main');
    await expect.poll(() => reviews.count({ depot, 'checked.head': head }), patience).toBe(22);
  });
});

describe('what is committed', () => {
  it('is reverted as a new review, once', async () => {
    const { tree, id, advance } = await approvedReview();
    expect((await world.author.send('POST', `reviews/${id}/revert`, {})).text).toContain(
      'not committed',
    );
    await advance(edited(15));
    await world.author.move(id, 'approved:commit');

    const [undo] = (await world.reviewer.post(`reviews/${id}/revert`)).reviews;
    expect(undo).toMatchObject({ author: 'reviewer', state: 'needsReview', branch: 'main' });
    expect(undo.description).toMatch(/^Revert "Shout line 2"\n\nThis reverts change \d+/);
    await world.author.move(undo.id, 'approved:commit');
    await tree.git('fetch');
    expect(await tree.git('show', 'origin/main:file.txt')).toBe(edited(15)['file.txt'].trim());
    expect((await world.author.send('POST', `reviews/${id}/revert`, {})).text).toContain(
      'nothing to revert',
    );
  });

  it('is cherry-picked with credit, or refused with the reason', async () => {
    const { depot, other, advance } = await approvedReview();
    await other.push('refs/heads/release/1');
    await advance(edited(15));
    const path = `changes/${await lastChange(depot)}/cherry-pick`;
    const [copy] = (await world.author.post(path, { branch: 'release/1' })).reviews;
    expect(copy.branch).toBe('release/1');
    expect(copy.description).toMatch(/^Move on\n[\s\S]*Co-authored-by: .*<reviewer@example.com>$/);

    const refusal = async (branch) => (await world.author.send('POST', path, { branch })).text;
    expect(await refusal('main')).toContain('already has everything');
    expect(await refusal('nowhere')).toContain('no branch nowhere');
    await other.git('reset', '--hard', 'HEAD^');
    await advance({ 'file.txt': 'rewritten\n' }, 'release/1');
    expect(await refusal('release/1')).toContain('conflicts with release/1 in file.txt');
    expect((await world.visitor.send('POST', path, { branch: 'main' })).status).toBe(401);
  });

  it('keeps every author in a cherry-pick, however it was committed', async () => {
    const { tree } = await world.newDepot();
    await tree.push('refs/heads/release');
    for (const strategy of ['squash', 'rebase', 'merge', 'fast-forward']) {
      await tree.git('reset', '--hard', 'origin/main');
      const first = 'One\n\nCo-authored-by: Eve <eve@example.org>';
      await tree.commit(first, { [`${strategy}1`]: '1\n' }, '--author=Dan <dan@example.org>');
      const id = await tree.propose('Two', { [strategy]: '2\n' }, '--author=Cat <cat@example.org>');
      const move = { transition: 'approved:commit', strategy };
      await world.admin.post(`reviews/${id}/transitions`, move);
      const body = { branch: 'release' };
      const [copy] = (await world.reviewer.post(`reviews/${id}/cherry-pick`, body)).reviews;
      await world.reviewer.move(copy.id, 'approved:commit');

      await tree.git('fetch');
      const format = '--format=%(trailers:key=Co-authored-by,valueonly)';
      const credited = await tree.git('log', '-1', format, 'origin/release');
      expect(credited.split('\n').sort(), strategy).toEqual([
        'Cat <cat@example.org>',
        'Dan <dan@example.org>',
        'Eve <eve@example.org>',
      ]);
    }
  });

  it('may be a root commit, or a merge, which counts for what it brought in', async () => {
    const { depot, tree } = await world.newDepot({ 'a.txt': 'a\n' });
    const root = await lastChange(depot);
    await tree.git('switch', '-c', 'side');
    await tree.commit('Side', { 'side.txt': 'side\n' });
    await tree.git('switch', 'main');
    await tree.commit('Main', { 'main.txt': 'main\n' });
    await tree.git('merge', 'side', '-m', 'Merge side');
    await tree.push('refs/heads/main');
    const merge = await lastChange(depot);
    await tree.git('switch', '--orphan', 'bare');
    await tree.commit('Bare', { 'bare.txt': 'bare\n' });
    await tree.push('refs/heads/bare');

    const copy = async (path, branch) =>
      filesOf((await world.author.post(path, { branch })).reviews[0].id);
    expect(await copy(`changes/${merge}/revert`)).toEqual(['delete side.txt']);
    expect(await copy(`changes/${root}/revert`)).toEqual(['delete a.txt']);
    expect(await copy(`changes/${merge}/cherry-pick`, 'bare')).toEqual(['add side.txt']);
    expect(await copy(`changes/${root}/cherry-pick`, 'bare')).toEqual(['add a.txt']);
  });
});
