import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { sharedServer } from '../../../testing/test-server.ts';

const world = sharedServer();

/** Runs `meanwhile` after the next push's rehearsal, before that push asks for the lease. */
function afterRehearsal(meanwhile) {
  const { pushes } = world.app.turns;
  const run = pushes.run.bind(pushes);
  const spy = vi.spyOn(pushes, 'run');
  onTestFinished(() => spy.mockRestore());
  return spy.mockImplementationOnce((claim, work) => run(claim, work).then(meanwhile));
}

/** Counts the calls of Git's slow questions, by whether the depot's lease was held. */
function watchGit(name, method) {
  const depot = world.app.depots.open(name);
  const ask = depot[method].bind(depot);
  const calls = { inside: 0, outside: 0 };
  vi.spyOn(depot, method).mockImplementation(async (...args) => {
    const isHeld = await world.app.database.tables.leases.count({ id: `depot ${name}` });
    calls[isHeld ? 'inside' : 'outside'] += 1;
    return ask(...args);
  });
  return calls;
}

describe('a push', () => {
  it('plans a stack outside the lease, even if its branch moves, and wastes no number', async () => {
    const { depot, tree } = await world.newDepot();
    const other = tree.copyFor('author');
    for (const name of ['a', 'b', 'c']) await tree.commit(`Add ${name}`, { [name]: name });
    await other.commit('Elsewhere', { z: 'z' });
    const calls = watchGit(depot, 'differsInMorePaths');
    afterRehearsal(() => other.push('refs/heads/main'));

    const { review } = await tree.push('refs/for/main', '-o', 'stack');
    expect(calls).toEqual({ inside: 0, outside: 4 });
    const { changes, reviews } = world.app.database.tables;
    const [{ id: moved }] = await changes.find(
      { depot, status: 'submitted' },
      { sort: { id: -1 } },
    );
    expect(review).toBe(moved + 3);
    expect(await reviews.findOne({ id: moved + 7 })).toMatchObject({ parent: { id: moved + 5 } });
  });

  it('is rehearsed again if much has changed, and tells a rewrite among many branches', async () => {
    const { depot, tree } = await world.newDepot();
    const names = Array.from({ length: 15 }, (_, index) => `b${index}`);
    const start = await tree.commit('First', { a: 'a' });
    await tree.git(
      'push',
      'origin',
      'HEAD:main',
      ...names.map((name) => `HEAD:refs/heads/${name}`),
    );
    const tips = names.map((name) =>
      tree.git('commit-tree', '-p', start, '-m', name, 'HEAD^{tree}'),
    );
    const refspecs = (await Promise.all(tips)).map((tip, index) => `${tip}:${names[index]}`);
    await tree.amend('Rewritten');
    const rehearsals = vi.spyOn(world.app.turns.pushes, 'run').mockResolvedValueOnce(undefined);
    onTestFinished(() => rehearsals.mockRestore());
    const calls = watchGit(depot, 'contains');

    const { stderr } = await tree.attempt('push', 'origin', ...refspecs, '+HEAD:main');
    expect(stderr.match(/rejected.*/g)).toEqual([expect.stringContaining('main is protected')]);
    expect(rehearsals).toHaveBeenCalledTimes(2);
    expect(calls).toEqual({ inside: 0, outside: 1 });
  });
});

describe('what changes after the rehearsal of a push', () => {
  it("keeps a colleague's version", async () => {
    const { id, depot, tree } = await world.newReview();
    const other = await world.reviewer.clone(depot);
    await other.git('pull', 'origin', `refs/reviews/${id}/1`);
    await other.commit('Help', { 'help.txt': 'help' });
    await tree.amend('Shout two', { 'file.txt': 'louder\n' });
    afterRehearsal(() => other.push(`refs/reviews/${id}`));
    expect((await tree.push('refs/for/main')).stderr).toContain('lacks the work of version 2');
  });

  it("keeps a colleague's commit on the branch", async () => {
    const { tree } = await world.newDepot();
    const other = tree.copyFor('author');
    const theirs = await other.commit('Theirs', { a: 'a' });
    await tree.commit('Mine', { b: 'b' });
    afterRehearsal(() => other.push('refs/heads/main'));
    expect((await tree.push('refs/heads/main')).stderr).toContain('main has moved');
    expect(await tree.remoteHead()).toBe(theirs);
  });

  it('binds it: a new rule, a withdrawn approval, a lost right', async () => {
    const { id, depot, tree } = await world.newReview();
    const pushAfter = async (meanwhile) => {
      afterRehearsal(meanwhile);
      const { stderr } = await tree.push('refs/heads/main');
      vi.restoreAllMocks();
      return stderr;
    };
    const rules = [{ branch: 'main' }];
    const ruled = await pushAfter(() =>
      world.admin.call('PUT', `depots/${depot}/rules`, { rules }),
    );
    expect(ruled).toContain('is not approved');
    await world.reviewer.move(id, 'approved');
    expect(await pushAfter(() => world.reviewer.move(id, 'needsRevision'))).toContain(
      'is not approved',
    );
    await world.reviewer.move(id, 'approved');
    const closing = () => world.admin.call('PATCH', `depots/${depot}`, { writers: ['reviewer'] });
    expect(await pushAfter(closing)).toContain('rejected');
    expect(await world.author.review(id)).toMatchObject({ pending: true });
  });

  it('counts if it is the mail map', async () => {
    const { depot, tree } = await world.newDepot();
    const other = tree.copyFor('author');
    await other.commit('Map', { '.mailmap': '<new@example.com> <author@example.com>\n' });
    const commit = await tree.commit('First', { a: 'a' });
    await tree.git('push', 'origin', 'HEAD~:refs/heads/stable');
    afterRehearsal(() => other.push('refs/heads/main'));
    await tree.push('refs/shelve/stable');
    const change = await world.app.database.tables.changes.findOne({
      depot,
      status: 'pending',
      commit,
    });
    expect(change.authorEmail).toBe('new@example.com');
  });
});
