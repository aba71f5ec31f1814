import { describe, expect, it } from 'vitest';
import { sharedServer } from '../../../testing/test-server.ts';

const world = sharedServer({ reviews: { unapprove_modified: false } });
const review = (id) => world.author.review(id);
const aim = (id, branch, who = world.author) => who.send('PUT', `reviews/${id}/branch`, { branch });
const pathsOf = async (id) =>
  (await world.author.get(`reviews/${id}/files`)).files.map(({ depotFile }) => depotFile);

/** `rel` is one commit behind `main`. */
async function twoBranches() {
  const { depot, tree } = await world.newDepot({ 'file.txt': 'one\n' });
  await tree.push('refs/heads/rel');
  await tree.commit('Only for main', { 'new.txt': 'new\n' });
  await tree.git('push');
  return { depot, tree };
}

describe('a review that gets another target branch', () => {
  it('takes its own commits and its threads there, but not its approval', async () => {
    const { depot, tree } = await twoBranches();
    const id = await tree.propose('Fix', { 'file.txt': 'fixed\n' });
    await world.reviewer.comment(id, 'Here', { file: `//${depot}/main/file.txt`, rightLine: 1 });
    await world.reviewer.move(id, 'approved');

    expect((await aim(id, 'rel', world.reviewer)).status).toBe(403);
    expect((await aim(id, 'nowhere')).text).toContain('has no branch nowhere');
    expect((await aim(id, 'rel')).json.data.reviews[0]).toMatchObject({
      branch: 'rel',
      state: 'needsReview',
      upVotes: [],
    });
    const file = `//${depot}/rel/file.txt`;
    expect(await pathsOf(id)).toEqual([file]);
    const { comments } = await world.author.get(`reviews/${id}/comments?version=2`);
    expect(comments[0].position).toMatchObject({ file, rightLine: 1, outdated: false });

    await tree.commit('More', { 'more.txt': 'more\n' });
    expect((await tree.push('refs/for/rel')).review).toBe(id);
    await world.reviewer.move(id, 'approved:commit');
    await tree.git('fetch');
    expect(await tree.git('ls-tree', '--name-only', 'origin/rel')).toBe('file.txt\nmore.txt');
  });

  it('says how to rebase it, where it conflicts for lack of its earlier target', async () => {
    const { tree } = await twoBranches();
    const base = await tree.git('rev-parse', 'HEAD');
    const id = await tree.propose('Edit new', { 'new.txt': 'newer\n' });
    await aim(id, 'rel');
    const { text } = await world.reviewer.move(id, 'approved:commit');
    expect(text).toContain(`git rebase --onto origin/rel ${base}`);
  });

  it('takes the reviews above it along, and leaves those below', async () => {
    const { tree } = await twoBranches();
    for (const name of ['a', 'b', 'c']) await tree.commit(`Add ${name}`, { [name]: 'x\n' });
    const { stderr } = await tree.push('refs/for/main', '-o', 'stack');
    const [a, b, c] = [...stderr.matchAll(/:\d+\/reviews\/(\d+)/g)].map(([, id]) => Number(id));
    await aim(b, 'rel');

    expect((await review(a)).branch).toBe('main');
    expect((await world.reviewer.move(c, 'approved:commit')).status).toBe(409);
    for (const id of [b, c]) await world.reviewer.move(id, 'approved:commit');
    await tree.git('fetch');
    expect(await tree.git('ls-tree', '--name-only', 'origin/rel')).toBe('b\nc\nfile.txt');
  });
});

describe('the open reviews of a branch', () => {
  it('follow it through a rename, and go to the default branch when it is deleted', async () => {
    const { depot, tree } = await twoBranches();
    await tree.git('switch', '--detach', 'HEAD~');
    const head = await tree.commit('Release', { VERSION: '1\n' });
    await tree.push('refs/heads/rel');
    await tree.commit('Fix', { 'file.txt': 'fixed\n' });
    const { review: id } = await tree.push('refs/for/rel');

    const { stderr } = await tree.attempt('push', 'origin', ':rel', `${head}:refs/heads/rel/1`);
    expect(stderr).toContain(`Review ${id} was for rel, and is now for rel/1.`);
    await tree.git('push', 'origin', `${head}:refs/heads/someones`);
    await tree.git('push', 'origin', ':rel/1');
    expect(await pathsOf(id)).toEqual([`//${depot}/main/file.txt`]);
  });

  it('go on following it when it is their source', async () => {
    const { depot, tree } = await world.newDepot();
    await tree.commit('Work', { a: 'a\n' });
    await tree.push('refs/heads/topic');
    const [{ id }] = (
      await world.author.post(`depots/${depot}/reviews`, { base: 'main', head: 'topic' })
    ).reviews;
    await tree.git('push', 'origin', ':topic', 'HEAD:refs/heads/better');
    await tree.commit('More', { b: 'b\n' });
    expect((await tree.push('refs/heads/better')).stderr).toContain(`Version 2 of review ${id}`);
  });
});
