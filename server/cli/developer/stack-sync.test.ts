import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { packageRoot } from '../../core/package.ts';
import { scratchFolder } from '../../testing/scratch.ts';
import { sharedServer } from '../../testing/test-server.ts';
import { numbered } from '../../testing/work-tree.ts';

const world = sharedServer();

it("puts each review's new work in its place in a stack, and the next push is taken", async () => {
  const { author, reviewer } = world;
  const { depot, tree } = await world.newDepot();
  const [{ token }] = (await author.post('tokens', { name: 'Laptop' })).tokens;
  const login = { WAGGLE_SERVER: world.url, WAGGLE_USER: 'author', WAGGLE_TOKEN: token };
  const options = {
    cwd: tree.folder,
    env: { PATH: process.env.PATH, HOME: scratchFolder(), ...login },
  };
  async function waggle(...args: string[]) {
    const command = [join(packageRoot, 'scripts/waggle.js'), ...args, '--json'];
    return JSON.parse((await promisify(execFile)(process.execPath, command, options)).stdout);
  }
  async function fix(review: number, path: string, comment: string) {
    const [{ id }] = (await reviewer.post('edits', { path, review })).edits;
    await reviewer.post(`edits/${id}/text`, { path, old: 'line 1', new: 'fixed' });
    await reviewer.post(`edits/${id}/save`, { action: 'shelve', comment });
  }
  const titles = async () =>
    (await tree.git('log', '--reverse', '--format=%s', 'origin/main..')).split('\n');

  await tree.git('config', 'user.name', 'Author');
  await tree.git('config', 'user.email', 'author@example.com');
  await tree.git('switch', '-c', 'work');
  for (const name of ['Bottom', 'Middle', 'Top']) await tree.commit(name, { [name]: numbered(9) });
  const [bottom, middle] = (await waggle('review', '--stack')).reviews.map(({ id }) => id);
  await fix(bottom, 'Bottom', 'Fix the bottom');
  await fix(middle, 'Middle', 'Fix the middle');
  await tree.amend('Top', { Top: 'amended\n' });

  const { before } = await waggle('sync', `${bottom}`);
  expect(await titles()).toEqual(['Bottom', 'Fix the bottom', 'Middle', 'Top']);
  expect((await waggle('sync')).synced).toEqual([{ review: middle, version: 2 }]);
  const whole = ['Bottom', 'Fix the bottom', 'Middle', 'Fix the middle', 'Top'];
  expect(await titles()).toEqual(whole);
  expect((await waggle('sync')).synced).toEqual([]);

  // The bottom is updated onto a branch that has moved, and the syncs above are undone.
  const theirs = await world.admin.clone(depot);
  await theirs.commit('Theirs', { theirs: 'x\n' });
  await theirs.push('refs/heads/main');
  await author.post(`reviews/${bottom}/rebase`, {});
  await tree.git('reset', '--hard', before);
  expect((await waggle('sync')).synced.map(({ review }) => review)).toContain(middle);
  expect(await titles()).toEqual(['Theirs', ...whole]);
  expect(await tree.git('show', 'HEAD:Top')).toBe('amended');
  expect((await waggle('review')).reviews).toHaveLength(3);
});
