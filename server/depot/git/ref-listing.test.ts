import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { WorkTree } from '../../testing/work-tree.ts';
import { Git } from './git.ts';
import { RefListing } from './ref-listing.ts';
import { BRANCHES, listBranches, listRefs } from './refs.ts';

it('lists what Git would after each change, and asks Git once for each', async () => {
  const tree = await WorkTree.init();
  const [first, second] = [await tree.commit('First'), await tree.commit('Second')];
  const folder = join(tree.folder, '.git');
  const git = new Git({ PATH: process.env.PATH }).inRepository(folder);
  const askGit = vi.fn(() => listBranches(git));
  const listing = new RefListing(folder, BRANCHES, askGit);

  const changes = [
    `branch a/b ${first}`,
    `branch -f a/b ${second}`,
    'pack-refs --all',
    `branch -f a/b ${first}`,
    'branch -D a/b',
    `branch a ${first}`,
    'pack-refs --all',
    'branch -D a',
  ];
  for (const change of changes) {
    await tree.git(...change.split(' '));
    const expected = await listBranches(git);
    expect(await listing.read(), change).toEqual(expected);
    expect(await listing.read(), change).toEqual(expected);
  }
  expect(askGit).toHaveBeenCalledTimes(changes.length);
});

it('lists a folder that comes and goes, and asks nothing while there is no ref', async () => {
  const tree = await WorkTree.init();
  const commit = await tree.commit('First');
  const folder = join(tree.folder, '.git');
  const git = new Git({ PATH: process.env.PATH }).inRepository(folder);
  const askGit = vi.fn(() => listRefs(git, ['refs/kept/a']));
  const listing = new RefListing(folder, 'refs/kept/a', askGit);
  expect(await listing.read()).toEqual(new Map());
  expect(askGit).not.toHaveBeenCalled();

  for (const change of [`update-ref refs/kept/a/one ${commit}`, 'pack-refs --all']) {
    await tree.git(...change.split(' '));
    expect(await listing.read(), change).toEqual(new Map([['refs/kept/a/one', commit]]));
  }
  await new RefListing(join(folder, 'absent'), 'refs/kept/a', askGit).read();
  expect(askGit).toHaveBeenCalledTimes(3);
});
