import { describe, expect, it } from 'vitest';
import { sharedServer } from '../../../testing/test-server.ts';

const world = sharedServer();
const review = (id) => world.author.review(id);
const filesOf = async (id) =>
  (await world.author.get(`reviews/${id}/files`)).files.map((file) =>
    file.depotFile.split('/').pop(),
  );

async function pushStack(tree, options = ['-o', 'stack']) {
  const { ok, stderr } = await tree.push('refs/for/main', ...options);
  expect(ok, stderr).toBe(true);
  return [...stderr.matchAll(/:\d+\/reviews\/(\d+)/g)].map((match) => Number(match[1]));
}

/** Three reviews, each of which adds one file. */
async function newStack(trailer = (_name) => '') {
  const { depot, tree } = await world.newDepot();
  const commits = [];
  for (const name of ['a', 'b', 'c']) {
    commits.push(await tree.commit(`Add ${name}${trailer(name)}`, { [name]: `${name}\n` }));
  }
  return { depot, tree, commits, ids: await pushStack(tree) };
}

async function chainOf(id, person = world.author) {
  const { socket, subscribe } = await person.connect();
  const { snapshot } = await subscribe(`stack:${(await person.review(id)).stack.id}`);
  socket.close();
  return snapshot.reviews.map((one) => one.id);
}

describe('a stack', () => {
  it('is committed from the bottom up, each review against its parent', async () => {
    const { depot, tree } = await world.newDepot();
    await tree.commit('First', { f: 'one\n', only: 'x\n' });
    await tree.commit('Second', { f: 'two\n' });
    const [first, second] = await pushStack(tree);
    expect(await filesOf(second)).toEqual(['f']);
    expect(await pushStack(tree)).toEqual([first, second]);
    expect((await review(second)).versions).toHaveLength(1);

    await world.reviewer.move(second, 'approved');
    expect((await review(second)).blockers).toEqual([{ kind: 'parent', status: 'open' }]);
    expect((await world.author.move(second, 'approved:commit')).text).toContain('reach main first');

    const other = await world.reviewer.clone(depot);
    await other.commit('Elsewhere', { g: 'g\n' });
    await other.push('refs/heads/main');
    await world.reviewer.move(first, 'approved:commit');
    expect((await review(second)).blockers).toEqual([]);

    // The clone still has the commit that the first review replaced.
    await tree.amend('Second', { f: 'two!\n' });
    expect(await pushStack(tree)).toEqual([first, second]);
    expect((await review(first)).pending).toBe(false);
    expect((await world.reviewer.move(second, 'approved:commit')).status).toBe(200);
    await other.git('pull');
    expect(await other.git('log', '--format=%s')).toBe('Second\nFirst\nElsewhere\nStart');
    expect(await other.git('show', 'HEAD:f')).toBe('two!');
  });

  it('knows a rewritten copy of a committed review, unless it holds other work', async () => {
    const { depot, tree, commits, ids } = await newStack();
    const [a, b, c] = ids;
    await world.reviewer.move(a, 'approved:commit');
    async function rewriteBottom(files) {
      await tree.git('reset', '--hard', commits[0]);
      await tree.commit('Add a, reworded', files, '--amend');
      await tree.git('cherry-pick', commits[1], commits[2]);
      return pushStack(tree, []);
    }

    const [added, ...above] = await rewriteBottom({ more: 'x\n' });
    expect([added > c, above]).toEqual([true, [b, c]]);
    await world.author.move(added, 'archived');
    expect(await rewriteBottom({})).toEqual([a, b, c]);
    expect((await world.reviewer.move(b, 'approved:commit')).status).toBe(200);
    const clone = await world.reviewer.clone(depot);
    expect(await clone.git('log', '--format=%s')).toBe('Add b\nAdd a\nStart');
  });

  it.each([
    ['without Change-Ids', () => ''],
    ['with Change-Ids', (name) => `\n\nChange-Id: I${name}`],
  ])('keeps its reviews when amended, reordered, cut and extended, %s', async (_, trailer) => {
    const { tree, commits, ids } = await newStack(trailer);
    const [a, b, c] = ids;
    for (const id of ids) await world.reviewer.move(id, 'approved');

    await tree.git('reset', '--hard', 'origin/main');
    await tree.git('cherry-pick', commits[2], commits[0]);
    await tree.amend(`Add a better a${trailer('a')}`, { a: 'better\n' });
    await tree.commit(`Add d${trailer('d')}`, { d: 'd\n' });
    const [, , d, ...missing] = await pushStack(tree);

    expect(missing).toEqual([b]);
    expect(await chainOf(a)).toEqual([c, a, d]);
    expect(await Promise.all([c, a, d].map(filesOf))).toEqual([['c'], ['a'], ['d']]);
    expect(await review(c)).toMatchObject({ state: 'approved', blockers: [] });
    expect(await review(a)).toMatchObject({ state: 'needsReview', upVotes: [] });
    expect((await review(a)).description).toContain('Add a better a');
    expect((await review(b)).stack).toBeNull();
  });

  it('stays whole when only its bottom is pushed, and the rest can catch up', async () => {
    const { tree, commits, ids } = await newStack();
    await tree.git('reset', '--hard', commits[0]);
    await tree.amend('Add a', { a: 'better\n' });
    await pushStack(tree);
    expect(await chainOf(ids[0])).toEqual(ids);

    await expect.poll(async () => (await review(ids[1])).drift).toEqual({ files: [], count: 0 });
    const [updated] = (await world.author.post(`reviews/${ids[1]}/rebase`)).reviews;
    expect(updated.versions[1].base).toBe(await tree.git('rev-parse', 'HEAD'));
    expect(updated.blockers).toContainEqual({ kind: 'parent', status: 'open' });
    expect(await filesOf(ids[1])).toEqual(['b']);
  });

  it('keeps its layers through a push to one review, or one without the option', async () => {
    const { tree, ids } = await newStack();
    await tree.commit('Polish c', { c: 'polished\n' });
    await tree.push(`refs/reviews/${ids[2]}`);
    expect(await filesOf(ids[2])).toEqual(['c']);
    const { change } = (await review(ids[2])).versions[1];
    expect((await world.author.get(`changes/${change}/files`)).files).toHaveLength(1);
    expect((await world.author.get(`changes/${change}`)).changes[0].description).toBe(
      'Add c\n\nPolish c',
    );
    expect(await pushStack(tree, [])).toEqual(ids);
    expect((await review(ids[2])).versions).toHaveLength(2);
  });

  it('holds a review back when its parent is closed or erased, until it is updated', async () => {
    const [a, b, c] = (await newStack()).ids;
    const abandoned = { kind: 'parent', status: 'abandoned' };
    await world.reviewer.move(a, 'rejected');
    expect((await review(b)).blockers).toContainEqual(abandoned);
    await world.admin.call('DELETE', `reviews/${b}`);
    expect((await review(c)).blockers).toContainEqual(abandoned);

    await world.author.post(`reviews/${c}/rebase`);
    expect(await filesOf(c)).toEqual(['c']);
    expect((await world.reviewer.move(c, 'approved:commit')).status).toBe(200);
  });

  it("builds on someone else's review without taking it over", async () => {
    const { depot, id, tree: theirs } = await world.newReview();
    const tree = await world.reviewer.clone(depot);
    await tree.git('pull', 'origin', `refs/reviews/${id}/1`);
    await tree.commit('On top', { top: 'top\n' });
    const ids = await pushStack(tree);
    expect(await chainOf(id)).toEqual(ids);
    expect(ids).toEqual([id, expect.any(Number)]);
    expect((await review(id)).versions).toHaveLength(1);

    await theirs.commit('Fix it up', { fix: 'fix\n' });
    expect(await pushStack(theirs, [])).toEqual([id]);
  });

  it('does not show a private neighbour', async () => {
    const { depot, tree } = await world.newDepot();
    const branches = [{ name: 'Main', paths: [`//${depot}/main/secret/...`] }];
    await world.admin.post('projects', {
      name: 'Secret',
      private: true,
      members: ['author'],
      branches,
    });
    await tree.commit('In the open', { open: 'x\n' });
    await tree.commit('The secret plan', { 'secret/plan': 'x\n' });
    await tree.commit('On top of it', { more: 'x\n' });
    const [shown, ...hidden] = await pushStack(tree);
    expect(await chainOf(shown)).toEqual([shown, ...hidden]);

    const seen = await world.reviewer.review(shown);
    expect(JSON.stringify(seen)).not.toContain('secret');
    const { socket, subscribe, events } = await world.reviewer.connect();
    expect((await subscribe(`stack:${seen.stack.id}`)).snapshot.reviews).toMatchObject([
      { id: shown },
    ]);
    for (const id of [...hidden, shown]) await world.author.move(id, 'needsRevision');
    await expect.poll(() => events.at(-1)?.data.review.state).toBe('needsRevision');
    expect(new Set(events.map(({ data }) => data.id))).toEqual(new Set([shown]));
    socket.close();
  });

  it('is refused as a whole for an empty commit, a repeated Change-Id or a merge', async () => {
    const { depot, tree } = await world.newDepot();
    const refusal = async () => (await tree.push('refs/for/main', '-o', 'stack')).stderr;
    const first = await tree.commit('One\n\nChange-Id: I1', { a: 'a\n' });
    await tree.commit('Empty');
    expect(await refusal()).toContain('changes no files');
    await tree.amend('Two\n\nChange-Id: I1', { b: 'b\n' });
    expect(await refusal()).toContain('Change-Id of an earlier one');
    await tree.git('reset', '--hard', 'origin/main');
    await tree.git('merge', '--no-ff', first, '-m', 'Merge');
    expect(await refusal()).toContain('is a merge');
    expect((await world.author.get(`reviews?depot=${depot}`)).totalCount).toBe(0);
  });
});
