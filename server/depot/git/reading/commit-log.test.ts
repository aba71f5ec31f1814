import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { WorkTree } from '../../../testing/work-tree.ts';
import { Git } from '../git.ts';
import { CommitLog, newRecentRanges } from './commit-log.ts';

it('asks Git once for a range of ids, but again for another mail map, depot or head', async () => {
  const [tree, other] = [await WorkTree.init('ann'), await WorkTree.init()];
  const [first, second] = [await tree.commit('First'), await tree.commit('Second')];
  const gitIn = ({ folder }) =>
    new Git({ PATH: process.env.PATH }).inRepository(join(folder, '.git')).inWorkTree(folder);
  const [git, recent] = [gitIn(tree), newRecentRanges()];
  const asked = [vi.spyOn(git, 'stream'), vi.spyOn(git, 'run')];
  let mailMap = null;
  const log = new CommitLog(git, recent, async () => mailMap);
  async function authorsIn(range) {
    const names = [];
    for await (const { author } of log.read(range)) names.push(author.name);
    return names;
  }

  const range = { heads: [second], excluding: [first] };
  expect(await authorsIn(range)).toEqual(['ann in Git']);
  expect(await authorsIn({ ...range, excluding: [first, first] })).toEqual(['ann in Git']);
  expect(await log.count(range)).toBe(1);
  expect(asked.flatMap(({ mock }) => mock.calls)).toHaveLength(1);

  const named = { heads: ['main'], excluding: [] };
  expect(await log.count(named)).toBe(2);
  mailMap = await tree.commit('Map', { '.mailmap': 'Ann <ann@example.com>\n' });
  expect(await log.count(named)).toBe(3);
  expect(await authorsIn(range)).toEqual(['Ann']);

  const elsewhere = new CommitLog(gitIn(other), recent, async () => mailMap);
  await expect(elsewhere.count(range)).rejects.toThrow();
});
