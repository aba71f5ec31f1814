import { describe, expect, it, onTestFinished } from 'vitest';
import { sharedServer } from '../../../testing/test-server.ts';
import { numbered } from '../../../testing/work-tree.ts';

const world = sharedServer();
const TEXT = numbered(20);
const edited = (line, word, text = TEXT) => ({
  'a.txt': text.replace(`line ${line}\n`, `${word}\n`),
});

async function watch(person, room) {
  const watcher = await person.connect();
  onTestFinished(() => watcher.socket.close());
  await watcher.subscribe(room);
  return watcher.events;
}

describe('the branches and tags that contain a change', () => {
  const namesAt = async (path) => {
    const { branches, tags } = await world.visitor.get(`${path}/releases`);
    return [...branches.first, ...tags.first].map(
      ({ name, isCopy }) => name + (isCopy ? ' (copy)' : ''),
    );
  };

  it('include copies by Waggle and by git cherry-pick -x, and no mere mention', async () => {
    const { depot, tree } = await world.newDepot({ 'a.txt': TEXT });
    await tree.git(
      'push',
      'origin',
      ...['app', 'git', 'talk'].map((name) => `HEAD:refs/heads/${name}`),
      'HEAD:refs/tags/v0',
    );
    const id = await tree.propose('Fix', edited(2, 'fix'));
    await world.reviewer.move(id, 'approved');
    await world.author.move(id, 'approved:commit');
    const [copy] = (await world.author.post(`reviews/${id}/cherry-pick`, { branch: 'app' }))
      .reviews;
    expect(await namesAt(`reviews/${id}`)).toEqual(['main']);
    await world.reviewer.move(copy.id, 'approved:commit');

    await tree.git('fetch');
    const fix = await tree.git('rev-parse', 'origin/main');
    await tree.git('switch', '--detach', 'origin/talk');
    await tree.commit(`This reverts commit ${fix}`, { note: 'x\n' });
    await tree.push('refs/heads/talk');
    await tree.git('cherry-pick', '-x', fix);
    await tree.push('refs/heads/git');
    const events = await watch(world.reviewer, `files:${depot}`);
    await tree.git('tag', '-a', '-m', 'Patch', 'v0.1');
    await tree.git('push', 'origin', 'v0.1');
    await expect.poll(() => events.length).toBe(1);

    const [change] = (await world.author.review(id)).commits;
    for (const path of [`reviews/${id}`, `changes/${change}`]) {
      expect((await namesAt(path)).sort()).toEqual([
        'app (copy)',
        'git (copy)',
        'main',
        'v0.1 (copy)',
      ]);
    }
    await tree.git('push', 'origin', ':refs/heads/git');
    await expect.poll(() => events.length).toBe(2);
    expect(await namesAt(`changes/${change}`)).not.toContain('git (copy)');
  });

  it('need all the commits of a review, and are counted past the first fifty', async () => {
    const { depot, tree } = await world.newDepot();
    await tree.git('push', 'origin', 'HEAD:refs/heads/whole', 'HEAD:refs/heads/part');
    await tree.commit('One', { one: 'x\n' });
    const id = await tree.propose('Two', { two: 'x\n' });
    await world.reviewer.post(`reviews/${id}/transitions`, {
      transition: 'approved:commit',
      strategy: 'rebase',
    });
    await expect.poll(async () => (await world.author.review(id)).pending).toBe(false);
    const [two, one] = (await world.author.get(`changes?path=//${depot}/main`)).changes;
    for (const [path, branch] of [
      [`reviews/${id}`, 'whole'],
      [`changes/${two.id}`, 'part'],
    ]) {
      const [copy] = (await world.author.post(`${path}/cherry-pick`, { branch })).reviews;
      await world.reviewer.move(copy.id, 'approved:commit');
    }
    expect(await namesAt(`reviews/${id}`)).toEqual(['main', 'whole (copy)']);
    expect(await namesAt(`changes/${one.id}`)).toEqual(['main', 'whole (copy)']);
    expect(await namesAt(`changes/${two.id}`)).toContain('part (copy)');

    await tree.git('fetch');
    await tree.git(
      'push',
      'origin',
      ...Array.from({ length: 60 }, (_, at) => `origin/main:refs/tags/v${at}`),
    );
    const { tags } = await world.author.get(`reviews/${id}/releases`);
    expect([tags.first.length, tags.count]).toEqual([50, 60]);
  });
});

describe('the reviews that an open review conflicts with', () => {
  const idsFor = async (person, id) =>
    (await person.get(`reviews/${id}/overlaps`)).reviews.map((one) => one.id);

  async function scene() {
    const { depot, tree } = await world.newDepot({ 'a.txt': TEXT });
    async function propose(title, files, ref = 'refs/for/main') {
      await tree.git('reset', '--hard', 'origin/main');
      await tree.commit(title, files);
      return (await tree.push(ref, '-o', 'new')).review;
    }
    return { depot, tree, propose };
  }

  it('are those of its branch that Git cannot merge with it, outside its stack', async () => {
    const { tree, propose } = await scene();
    await tree.push('refs/heads/release');
    const id = await propose('Mine', edited(2, 'mine'));
    await tree.commit('Child', edited(2, 'child'));
    await tree.push('refs/for/main', '-o', 'stack');
    await propose('Same file', edited(15, 'far'));
    await propose('Other branch', edited(2, 'release'), 'refs/for/release');
    const rival = await propose('Rival', edited(2, 'rival'));

    await tree.git('reset', '--hard', 'origin/main');
    const moved = edited(10, 'main');
    await tree.commit('Move on', moved);
    await tree.push('refs/heads/main');
    await propose('Newer base, apart', edited(10, 'newer'));
    const newer = await propose('Newer base', edited(2, 'newer', moved['a.txt']));

    expect(await world.visitor.get(`reviews/${id}/overlaps`)).toEqual({
      reviews: [
        { id: newer, title: 'Newer base', conflicts: { files: ['a.txt'], count: 1 } },
        { id: rival, title: 'Rival', conflicts: { files: ['a.txt'], count: 1 } },
      ],
      unchecked: 0,
    });
    await world.author.move(rival, 'archived');
    expect(await idsFor(world.author, id)).toEqual([newer]);
  });

  it('leave out a private one, of which no event tells either', async () => {
    const { depot, propose } = await scene();
    const branches = [{ name: 'Main', paths: `//${depot}/main/secret/...` }];
    await world.admin.post('projects', {
      name: 'Hush',
      private: true,
      members: ['author'],
      branches,
    });
    const id = await propose('Open', edited(2, 'open'));
    const events = await watch(world.reviewer, `overlaps:${depot}`);
    const hidden = await propose('Hidden', { ...edited(2, 'hidden'), 'secret/x': 'x\n' });
    const shown = await propose('Shown', edited(2, 'shown'));

    expect(await idsFor(world.author, id)).toEqual([shown, hidden]);
    expect(await idsFor(world.reviewer, id)).toEqual([shown]);
    await expect.poll(() => events.map(({ data }) => data.mark)).toEqual([`${shown} 1`]);
  });
});
