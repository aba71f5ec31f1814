import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { SeededRandom } from '../../../../scripts/harness/random.ts';
import { seeds } from '../../../testing/runs.ts';
import { sharedServer } from '../../../testing/test-server.ts';
import { numbered } from '../../../testing/work-tree.ts';

const world = sharedServer();

/** Two merge bases with and without a later move of the branch, one merge base, and a conflict. */
const CHOSEN = [1, 2, 5, 10];
const SEEDS = seeds(CHOSEN.length).map((run) => CHOSEN[run - 1] ?? 10 + run);

const START = {
  '.gitattributes': '*.lock -merge\n',
  'docs/.gitattributes': 'NEWS merge=union\n',
  'docs/NEWS': numbered(12, 'news'),
  'a.lock': numbered(12, 'lock'),
  'src/one': numbered(12, 'one'),
  'src/two': numbered(12, 'two'),
};

/** Two branches that edit, undo, move, change modes and merge each other at random. */
async function randomHistory(seed) {
  const random = new SeededRandom(seed);
  const { depot, tree } = await world.newDepot(START);
  await tree.git('branch', 'work');
  let count = 0;

  async function change(side) {
    await tree.git('switch', side);
    const files = (await tree.git('ls-files'))
      .split('\n')
      .filter((one) => !/attrib|^own/.test(one));
    const path = random.oneOf(files);
    const lines = (await tree.git('show', `HEAD:${path}`)).split('\n');
    const kind = random.oneOf(['edit', 'edit', 'edit', 'undo', 'undo', 'move', 'mode']);
    if (kind === 'move') await tree.git('mv', path, path.replace(/[^/]+$/, `m${++count}$&`));
    if (kind === 'mode') await tree.git('update-index', '--chmod=+x', path);
    if (kind === 'mode') await tree.git('checkout', '--', path);
    if (kind === 'edit') lines[random.oneOf([0, 4, 8, 11])] += ` +${side}${++count}`;
    if (kind === 'undo') {
      for (const one of files) {
        const text = await tree.git('show', `HEAD:${one}`);
        if (random.happens(0.6))
          await writeFile(join(tree.folder, one), `${text.replace(/ \+.*/g, '')}\n`);
      }
    }
    await tree.commit(
      `${kind} ${path}`,
      kind === 'edit' ? { [path]: `${lines.join('\n')}\n` } : {},
    );
  }

  async function merge(side, commit) {
    await tree.git('switch', side);
    const { ok } = await tree.attempt(
      'merge',
      '--no-ff',
      '--no-edit',
      '-X',
      random.oneOf(['ours', 'theirs']),
      commit,
    );
    if (!ok) await tree.commit('Resolve');
  }

  async function crissCross() {
    const [main, work] = (await tree.git('rev-parse', 'main', 'work')).split('\n');
    await merge('main', work);
    await merge('work', main);
  }

  async function changeBoth() {
    for (const side of ['main', 'work', random.oneOf(['main', 'work'])]) await change(side);
  }

  /** Its own file keeps the review from being empty. */
  async function propose() {
    await tree.git('push', 'origin', 'main');
    await tree.git('switch', 'work');
    return tree.propose('Work', { 'own.txt': 'own\n' });
  }

  /** The tree that Git merges, or null for a conflict. */
  async function mergedByGit() {
    await tree.git('switch', '--detach', 'main');
    const { ok } = await tree.attempt('merge', '--no-ff', '--no-edit', 'work');
    return ok ? tree.git('rev-parse', 'HEAD^{tree}') : null;
  }

  return { random, depot, tree, change, changeBoth, crissCross, merge, propose, mergedByGit };
}

describe('a review of a random history', () => {
  it.each(SEEDS)('lands as git merge would have it, with seed %i', async (seed) => {
    const { random, tree, ...history } = await randomHistory(seed);
    await history.changeBoth();
    for (let round = random.oneOf([0, 1, 1, 2]); round > 0; round--) {
      await history.crissCross();
      await history.changeBoth();
    }
    const id = await history.propose();
    const hasMoved = random.happens(0.5);
    if (hasMoved && random.happens(0.5)) await history.merge('main', 'work~1');
    if (hasMoved) await history.change('main');
    await tree.git('push', 'origin', 'main');

    const expected = await history.mergedByGit();
    let reply = await world.reviewer.move(id, 'approved:commit');
    if (reply.text.includes('would also change')) {
      await world.author.post(`reviews/${id}/rebase`);
      reply = await world.reviewer.move(id, 'approved:commit');
    }
    const reviewed = (await world.reviewer.review(id)).versions.findLast(({ pending }) => pending);
    const { files } = await world.reviewer.get(`reviews/${id}/files?to=${reviewed.rev}`);
    await tree.git('fetch');
    if (expected === null) {
      expect(reply.text).toContain('conflicts with main');
      expect(await tree.remoteHead()).toBe(await tree.git('rev-parse', 'main'));
      return;
    }
    expect(await tree.git('rev-parse', 'origin/main^{tree}')).toBe(expected);

    // A file that main has moved is shown under its earlier name.
    const bare = (path) => path.replace(/m\d+/g, '');
    const landed = await tree.git('diff', '--name-only', '--no-renames', 'main', 'origin/main');
    expect(files.map(({ path }) => bare(path))).toEqual(
      expect.arrayContaining(landed.split('\n').map(bare)),
    );
  });

  it.each(seeds(3))('leaves out what a rewrite dropped, with seed %i', async (seed) => {
    const { random, depot, tree, ...history } = await randomHistory(seed);
    await world.admin.call('PATCH', `depots/${depot}`, { protectedBranches: [] });
    await history.change('main');
    const kept = await tree.git('rev-parse', 'main');
    const dropped = await tree.commit('Leak', { 'own-secret': 'oops\n' });
    await tree.git('push', 'origin', 'main');
    await tree.git('switch', 'work');
    await tree.commit('Early work', { 'own-early': 'early\n' });
    await history.merge('work', 'main');
    if (random.happens(0.5)) {
      await tree.git('switch', '-c', 'side', 'main');
      await tree.commit('Side', { 'own-side': 'side\n' });
      await history.merge('work', 'side');
    }

    async function rewrite() {
      await tree.git('switch', '-C', 'main', kept);
      await tree.commit('Instead', { 'own-instead': 'fine\n' });
      await tree.git('push', '--force', 'origin', 'main');
    }
    const moment = seed % 3;
    if (moment === 0) await rewrite();
    const id = await history.propose();
    if (moment > 0) await rewrite();
    await tree.git('switch', 'work');
    if (moment === 1) expect(await tree.propose('More', { 'own-more': 'more\n' })).toBe(id);

    expect((await world.reviewer.move(id, 'approved:commit')).status).toBe(200);
    await tree.git('fetch');
    const names = await tree.git('ls-tree', '--name-only', 'origin/main');
    expect(names).not.toContain('own-secret');
    expect(names).toMatch(/own-early\nown-instead\n.*own.txt/s);
    expect(await tree.git('rev-list', 'origin/main')).not.toContain(dropped);
  });
});
