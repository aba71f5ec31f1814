import { describe, expect, it } from 'vitest';
import { sharedServer } from '../../../testing/test-server.ts';

const world = sharedServer();
const review = (id) => world.author.review(id);
const pathsOf = async (id) =>
  (await world.author.get(`reviews/${id}/files`)).files.map(({ path }) => path);

describe('an amended commit that is pushed for review', () => {
  it('continues its review, also when reworded, but other work does not', async () => {
    const { tree } = await world.newDepot();
    const id = await tree.propose('wip', { a: 'a\n' }, '--date=1700000000 +0000');
    expect(await tree.propose('wip', { a: 'b\n' }, '--amend')).toBe(id);
    expect(await tree.propose('Add a', { a: 'c\n' }, '--amend')).toBe(id);
    expect((await review(id)).description).toBe('Add a');

    await tree.git('reset', '--hard', 'origin/main');
    expect(await tree.propose('Add a', { a: 'd\n' })).not.toBe(id);
  });

  it('continues its review when its author is corrected', async () => {
    const { tree } = await world.newDepot();
    const id = await tree.propose('Add a', { a: 'a\n' }, '--author=Wrong <root@localhost>');
    expect(await tree.propose('Add a', {}, '--amend', '--reset-author')).toBe(id);
  });

  it.each(['rejected', 'archived'])('is told that its review is %s', async (state) => {
    const { tree, id } = await world.newReview();
    await world.reviewer.move(id, state);
    await tree.commit('More', { b: 'b\n' });
    expect((await tree.push(`refs/reviews/${id}`)).stderr).toContain(`is closed: it was ${state}`);
    await tree.git('reset', '--hard', 'HEAD~');
    await tree.amend('Shout two', { c: 'c\n' });
    expect((await tree.push('refs/for/main')).stderr).toContain(`Review ${id} had these commits`);
  });
});

describe('a review of several commits on another', () => {
  it('keeps to its own commits as both are added to, merged into and rebased', async () => {
    const { depot, tree } = await world.newDepot();
    await tree.commit('A1', { a1: '1\n' });
    const below = await tree.propose('A2', { a2: '2\n' });
    await tree.commit('B1', { b1: '1\n' });
    await tree.commit('B2', { b2: '2\n' });
    const { review: above } = await tree.push('refs/for/main', '-o', `parent=${below}`);
    expect((await review(above)).stack).toEqual({ ...(await review(below)).stack, position: 2 });
    expect(await tree.propose('B3', { b3: '3\n' })).toBe(above);

    const other = await world.reviewer.clone(depot);
    await other.commit('Meanwhile', { other: 'x\n' });
    await other.git('push');
    await tree.git('pull', '--no-rebase', '--no-edit');
    expect((await tree.push('refs/for/main')).review).toBe(above);
    expect(await pathsOf(above)).toEqual(['b1', 'b2', 'b3']);

    await tree.git('rebase', '--force-rebase', 'origin/main');
    expect((await tree.push('refs/for/main')).review).toBe(above);
    expect(await pathsOf(above)).toEqual(['b1', 'b2', 'b3']);
    expect((await review(below)).versions).toHaveLength(1);

    expect((await world.reviewer.move(above, 'approved:commit')).status).toBe(409);
    for (const id of [below, above]) await world.reviewer.move(id, 'approved:commit');
    await tree.git('fetch');
    expect(await tree.git('diff', 'HEAD', 'origin/main')).toBe('');
  });

  it('is refused if it builds on no version of that', async () => {
    const { tree, id } = await world.newReview();
    await tree.git('reset', '--hard', 'origin/main');
    await tree.commit('Apart', { b: 'b\n' });
    expect((await tree.push('refs/for/main', '-o', `parent=${id}`)).stderr).toContain(
      'no version of review',
    );
    expect((await tree.push('refs/for/main', '-o', 'parent=x')).stderr).toContain(
      'number of a review',
    );
  });
});

describe('one push', () => {
  async function depotWithFreeTags() {
    const { depot, tree } = await world.newDepot();
    const tagRules = [{ tag: '**', movers: ['author'] }];
    await world.admin.call('PUT', `depots/${depot}/rules`, { rules: [], tagRules });
    return { depot, tree };
  }

  it.each(['heads', 'tags'])('renames rel to rel/1 and back, among the %s', async (space) => {
    const { tree } = await depotWithFreeTags();
    const [short, long] = [`refs/${space}/rel`, `refs/${space}/rel/1`];
    const names = async () => (await tree.git('ls-remote', 'origin', `${short}*`)).split('\t')[1];
    await tree.push(short);
    await tree.git('push', 'origin', `HEAD:${long}`, `:${short}`);
    expect(await names()).toBe(long);
    await tree.git('push', '--atomic', 'origin', `:${long}`, `HEAD:${short}`);
    expect(await names()).toBe(short);
  });

  it('keeps the old name if the new one is refused, and makes one of two names that clash', async () => {
    const { tree } = await world.newDepot();
    await tree.push('refs/heads/rel');
    const { stderr } = await tree.attempt(
      'push',
      'origin',
      ':rel',
      'HEAD:refs/heads/main/1',
      'HEAD:refs/heads/x',
      'HEAD:refs/heads/x/y',
    );
    expect(stderr).toContain('since its new name was refused');
    expect((await tree.git('ls-remote', '--heads', 'origin')).match(/(?<=heads\/).+/g)).toEqual([
      'main',
      'rel',
      'x',
    ]);
  });

  it('keeps what a moved or deleted tag led to', async () => {
    const { depot, tree } = await depotWithFreeTags();
    const targets = [];
    for (const message of ['First', 'Second']) {
      await tree.git('tag', '--force', '-m', message, 'v1', await tree.amend(message));
      targets.push(await tree.git('rev-parse', 'v1'), await tree.git('rev-parse', 'HEAD'));
      await tree.git('push', '--force', 'origin', 'v1');
    }
    await tree.git('push', 'origin', ':v1');
    const bare = `--git-dir=${world.app.settings.data}/depots/${depot}.git`;
    await tree.git(bare, 'gc', '--prune=now');
    for (const id of targets)
      expect((await tree.attempt(bare, 'cat-file', '-e', id)).ok).toBe(true);
  });
});
