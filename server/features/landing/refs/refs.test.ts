import { describe, expect, it } from 'vitest';
import { sharedServer } from '../../../testing/test-server.ts';

const world = sharedServer();

const refsOf = async (depot, query, who = world.visitor) =>
  (await who.get(`depots/${depot}/refs?${query}`)).refs;
const namesOf = (refs) => refs.map(({ name }) => name);

/** `fix/a` has two commits of its own, and lacks one of `main`. */
async function forked() {
  const { depot, tree } = await world.newDepot();
  await tree.commit('One', { 'a.txt': '1\n' });
  const commit = await tree.commit('Two', { 'a.txt': '2\n' });
  await tree.push('refs/heads/fix/a');
  await tree.git('reset', '--hard', 'origin/main');
  await tree.commit('Other', { 'b.txt': 'b\n' });
  await tree.push('refs/heads/main');
  return { depot, tree, commit };
}

describe("a depot's branches", () => {
  it('say how far they have parted, and name the reviews that the viewer may see', async () => {
    const { depot, commit } = await forked();
    const body = { base: 'main', head: 'fix/a' };
    const [{ id }] = (await world.author.post(`depots/${depot}/reviews`, body)).reviews;
    expect(await refsOf(depot, 'kind=branch')).toMatchObject([
      { name: 'main', divergence: null, reviews: [] },
      { commit, last: { title: 'Two' }, divergence: { ahead: 2, behind: 1 }, reviews: [id] },
    ]);
    expect(namesOf(await refsOf(depot, 'kind=branch&after=main'))).toEqual(['fix/a']);
    expect(namesOf(await refsOf(depot, 'kind=branch&keywords=FIX'))).toEqual(['fix/a']);

    const branches = [{ name: 'Main', paths: `//${depot}/main/...` }];
    await world.admin.post('projects', {
      name: 'Hush',
      private: true,
      members: ['author'],
      branches,
    });
    expect((await refsOf(depot, 'kind=branch'))[1].reviews).toEqual([]);
  });

  it('are deleted as by a push, but not once they have moved', async () => {
    const { depot, tree, commit } = await forked();
    const path = (branch, at) => `depots/${depot}/branches?branch=${branch}&commit=${at}`;
    const main = await tree.remoteHead();
    expect(await world.author.refusal('DELETE', path('main', main))).toContain('cannot be deleted');
    expect(await world.author.refusal('DELETE', path('fix/a', main))).toContain('has pushed');

    await tree.git('checkout', commit);
    await tree.commit('Three', { 'c.txt': 'c\n' });
    const { review } = await tree.push('refs/for/fix/a');
    const { notes } = await world.author.call('DELETE', path('fix/a', commit));
    expect(notes).toEqual([`Review ${review} was for fix/a, and is now for main.`]);
    expect(await tree.remoteHead('refs/heads/fix/a')).toBe('');
  });
});

describe("a depot's tags", () => {
  it('are listed, browsed and packed, even on no branch', async () => {
    const { depot, tree } = await world.newDepot();
    await tree.git('tag', 'v9');
    await tree.git('tag', 'blob', 'HEAD:README.md');
    await tree.commit('Only tagged', { 'src/a.txt': 'tagged\n' });
    await tree.git('tag', '--annotate', '-m', 'Ten', 'v10/final');
    await tree.git('push', '--tags');
    expect(namesOf(await refsOf(depot, 'kind=tag'))).toEqual(['v10/final', 'v9', 'blob']);

    const root = `${depot}/@v10/final`;
    expect((await world.visitor.get(`browse?path=${root}/src`)).page).toMatchObject({
      place: { branch: '@v10/final', path: 'src', isHead: false },
      entries: [{ name: 'a.txt' }],
    });
    expect((await world.visitor.send('GET', `/view/${root}/src/a.txt`)).text).toBe('tagged\n');
    expect((await world.visitor.send('GET', `/archives/${root}.zip`)).text).toContain('src/a.txt');
    expect((await world.visitor.get(`changes?path=${depot}/@v9`)).changes).toHaveLength(1);
    expect(await world.visitor.refusal('GET', `browse?path=${depot}/@blob`)).toBe(
      '404 The tag blob does not point at a commit.',
    );
    expect(await world.author.refusal('POST', 'edits', { path: `${root}/src/a.txt` })).toContain(
      'No branch',
    );
  });
});
