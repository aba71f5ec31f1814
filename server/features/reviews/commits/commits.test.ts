import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { lineInCommit, lineInVersion } from '../../../../models/rules/reviews/commit-lines.ts';
import { manualRunner, queueOf } from '../../../testing/commit-queue.ts';
import { sharedServer } from '../../../testing/test-server.ts';

const world = sharedServer({ outbound: { allow: '127.0.0.1' } });
const GUEST = '--author=Guest <guest@example.org>';
const KEEPING = ['rebase', 'merge', 'fast-forward'];

const commit = (id, strategy, text = 'Land it') =>
  world.reviewer.post(`reviews/${id}/transitions`, {
    transition: 'approved:commit',
    strategy,
    text,
  });
const refusal = (id, strategy) =>
  world.admin.refusal('POST', `reviews/${id}/transitions`, {
    transition: 'approved:commit',
    strategy,
  });
const commitsOf = (id, query = '') => world.author.get(`reviews/${id}/commits${query}`);

/** Commits on main beside the work at HEAD, and pushes that. */
async function moveMain(tree, files, from = 'origin/main') {
  const work = await tree.git('rev-parse', 'HEAD');
  await tree.git('switch', '--detach', from);
  await tree.commit('Meanwhile', files);
  await tree.git('push', '--force', 'origin', 'HEAD:main');
  await tree.git('switch', '--detach', work);
}

/** Every commit's tree, author and message, with its parents as places in the list. */
async function historyOf(tree, head) {
  const format = '--format=%H %P%n%T %ae%n%B%x00';
  const records = (await tree.git('log', '--topo-order', format, head)).split('\0').slice(0, -1);
  const ids = records.map((record) => record.trim().split(/\s/)[0]);
  return records.map((record) =>
    record.trim().replace(/\b[\da-f]{40}\b/g, (id) => `${ids.includes(id) ? ids.indexOf(id) : id}`),
  );
}

async function onMain(tree, format = '%s') {
  await tree.git('fetch', '-q');
  return (await tree.git('log', '--topo-order', `--format=${format}`, 'origin/main'))
    .split('\n')
    .slice(0, -1);
}

async function twoCommits(tree) {
  await tree.commit('One\n\nWhy.', { a: 'a\n' }, GUEST);
  return tree.propose('Two', { b: 'b\n' });
}

describe('each strategy', () => {
  const COMMANDS = {
    squash: (work) => [
      ['merge', '--squash', work],
      ['commit', '-m', 'Land it\n\nCo-authored-by: Guest <guest@example.org>'],
    ],
    rebase: (work) => [['rebase', 'origin/main', work]],
    merge: (work) => [
      ['merge', '--no-ff', '--no-commit', work],
      ['commit', '-m', 'Land it', '--author=R <reviewer@example.com>'],
    ],
    'fast-forward': (work) => [['merge', '--ff-only', work]],
  };

  it.each(Object.keys(COMMANDS))('gives the history that git gives for %s', async (strategy) => {
    const { tree } = await world.newDepot({ old: 'one\ntwo\nthree\nfour\nfive\n' });
    await tree.commit('Edit\n\nWhy.', { old: 'ONE\ntwo\nthree\nfour\nfive\n' }, GUEST);
    await tree.commit('Empty');
    await tree.commit('Also done on main', { same: 'same\n' });
    const id = await tree.propose('Add b', { b: 'b\n' });
    const work = await tree.git('rev-parse', 'HEAD');
    if (strategy !== 'fast-forward') {
      await moveMain(tree, { old: null, moved: 'one\ntwo\nthree\nfour\nFIVE\n', same: 'same\n' });
    }
    await tree.git('switch', '--detach', 'origin/main');
    for (const command of COMMANDS[strategy](work)) await tree.git(...command);

    await commit(id, strategy);
    await tree.git('fetch', '-q');
    expect(await historyOf(tree, 'origin/main')).toEqual(await historyOf(tree, 'HEAD'));
    if (strategy === 'fast-forward') expect(await tree.remoteHead()).toBe(work);
    expect((await world.author.review(id)).pending).toBe(false);
  });

  it.each(KEEPING)(
    'lands a stack by %s, as the commits that the queue tested',
    async (strategy) => {
      const runner = await manualRunner(world);
      const tests = [{ id: runner.id, event: 'onSubmit' }];
      const { workflows } = await world.admin.post('workflows', {
        name: runner.name,
        shared: true,
        tests,
      });
      const members = ['author', 'reviewer'];
      const { depot, tree } = await world.newProject({ workflow: workflows[0].id, members });
      const lower = await twoCommits(tree);
      await tree.commit('Three', { c: 'c\n' });
      const { review: upper } = await tree.push('refs/for/main', '-o', `parent=${lower}`);
      if (strategy !== 'fast-forward') await moveMain(tree, { other: 'x\n' });
      await world.reviewer.move(lower, 'approved');

      expect((await commit(upper, strategy)).queued).toBe(true);
      const calls = [await runner.callFor(lower), await runner.callFor(upper)];
      for (const call of calls) await call.pass();
      await queueOf(world, depot, tree).lands(upper);
      expect(await tree.remoteHead()).toBe(calls[1].commit);
      expect(await onMain(tree)).toEqual(
        {
          rebase: ['Three', 'Two', 'One', 'Meanwhile'],
          merge: ['Land it', 'Three', `Merge review ${lower}: One`, 'Two', 'One', 'Meanwhile'],
          'fast-forward': ['Three', 'Two', 'One'],
        }[strategy],
      );
    },
  );

  it.each(KEEPING)('brings back no squashed parent by %s', async (strategy) => {
    const { tree } = await world.newDepot();
    const lower = await twoCommits(tree);
    await tree.commit('Three', { c: 'c\n' });
    const { review: upper } = await tree.push('refs/for/main', '-o', `parent=${lower}`);
    await commit(lower, 'squash', 'Squashed');
    if (strategy === 'fast-forward') {
      expect(await refusal(upper, strategy)).toContain('git rebase --onto origin/main');
      await world.author.post(`reviews/${upper}/rebase`);
    }
    await commit(upper, strategy);
    expect((await onMain(tree)).filter((title) => title !== 'Land it')).toEqual([
      'Three',
      'Squashed',
    ]);
  });

  it('brings back nothing that was rewritten off the branch', async () => {
    const { tree } = await world.newDepot();
    const start = await tree.git('rev-parse', 'HEAD');
    await tree.git('push', 'origin', 'HEAD:refs/heads/rel');
    await tree.commit('Leak', { secret: 'x\n' });
    await tree.push('refs/heads/rel');
    await tree.commit('Work', { a: 'a\n' });
    const { review: id } = await tree.push('refs/for/rel');
    await tree.git('push', '--force', 'origin', `${start}:refs/heads/rel`);

    expect(await refusal(id, 'fast-forward')).toContain('cannot be fast-forwarded');
    await commit(id, 'merge');
    await tree.git('fetch', '-q');
    expect(await tree.git('log', '--format=%s', `${start}..origin/rel`)).toBe('Land it\nWork');
    expect(await tree.git('ls-tree', '--name-only', 'origin/rel')).toBe('README.md\na');
  });

  it('refuses a rebase that would lose what a merge commit did', async () => {
    const { tree } = await world.newDepot();
    await tree.commit('One', { a: 'a\n' });
    await moveMain(tree, { other: 'x\n' });
    await tree.git('merge', '--no-commit', 'origin/main');
    const id = await tree.propose('Catch up', { b: 'only in the merge\n' });
    expect(await refusal(id, 'rebase')).toContain('do not give what was reviewed');
    expect(await refusal(id, 'octopus')).toHaveProperty('strategy');
  });

  it('keeps an appended change, and makes every commit part of the review', async () => {
    const { tree, depot } = await world.newDepot();
    const id = await tree.propose('One #review', { a: 'a\n' });
    await tree.git('switch', '--detach', 'origin/main');
    await tree.commit('Two', { b: 'b\n' });
    const { change: changeId } = await tree.push('refs/shelve/main');
    await world.author.post(`reviews/${id}/appendchange`, { changeId });
    await commit(id, 'rebase');

    expect(await onMain(tree)).toEqual(['Two', 'One #review']);
    const linked = {
      depot,
      status: 'submitted',
      commit: { $in: await onMain(tree, '%H') },
      review: id,
    };
    expect(await world.app.database.tables.changes.count(linked)).toBe(2);
  });

  it('keeps an applied suggestion as a commit of its own', async () => {
    const { tree, depot } = await world.newDepot();
    const id = await twoCommits(tree);
    const line = { file: `//${depot}/main/a`, rightLine: 1 };
    const comment = await world.reviewer.comment(id, '```suggestion\nA\n```', line);
    await world.author.post(`reviews/${id}/suggestions/apply`, { comments: [comment.id] });
    const titles = (await commitsOf(id)).commits.map(({ message }) => message.split('\n')[0]);
    expect(titles).toHaveLength(3);
    await moveMain(tree, { other: 'x\n' });

    await commit(id, 'rebase');
    expect(await onMain(tree)).toEqual(expect.arrayContaining(titles));
    expect(await tree.git('show', 'origin/main:a')).toBe('A');
  });

  it('fast-forwards to a branch that is under review', async () => {
    const { tree, depot } = await world.newDepot();
    await tree.commit('One', { a: 'a\n' });
    const tip = await tree.commit('Two', { b: 'b\n' });
    await tree.push('refs/heads/topic');
    const { reviews } = await world.author.post(`depots/${depot}/reviews`, {
      base: 'main',
      head: 'topic',
    });
    await commit(reviews[0].id, 'fast-forward');
    expect(await tree.remoteHead()).toBe(tip);
  });
});

describe('an update', () => {
  it('keeps the commits and the votes', async () => {
    const { tree } = await world.newDepot();
    const id = await twoCommits(tree);
    await world.reviewer.vote(id);
    await moveMain(tree, { other: 'x\n' });
    expect(await refusal(id, 'fast-forward')).toContain('Update the review onto main');

    const [updated] = (await world.author.post(`reviews/${id}/rebase`)).reviews;
    expect([updated.upVotes, updated.versions[1].commitCount]).toEqual([['reviewer'], 2]);
    await commit(id, 'fast-forward');
    expect(await onMain(tree, '%s %an')).toEqual([
      'Two author in Git',
      'One Guest',
      'Meanwhile author in Git',
    ]);
  });

  it('squashes commits that conflict though their sum does not', async () => {
    const { tree } = await world.newDepot({ a: 'a\n' });
    await tree.commit('Try', { a: 'mine\n' });
    const id = await tree.propose('Think again', { a: 'a\n', b: 'b\n' });
    await moveMain(tree, { a: 'theirs\n' });
    expect(await refusal(id, 'rebase')).toContain('the commit "Try" conflicts in a');
    await world.author.post(`reviews/${id}/rebase`);
    expect((await commitsOf(id)).commits).toMatchObject([{ message: 'Try\n\nThink again' }]);
  });
});

describe('other commits with the same sum', () => {
  it('are listed, and are not kept on a vote that was given before them', async () => {
    const { tree } = await world.newDepot();
    const id = await twoCommits(tree);
    await world.reviewer.move(id, 'approved');
    await tree.git('reset', '--hard', 'origin/main');
    const first = await tree.commit('One\n\nWhy.', { a: 'a\n', smuggled: 'x\n' }, GUEST);
    const second = await tree.commit('Two', { b: 'b\n', smuggled: null });
    await tree.push(`refs/reviews/${id}`);

    expect(await commitsOf(id)).toEqual({
      commits: [
        {
          commit: first,
          author: 'Guest',
          authorEmail: 'guest@example.org',
          message: 'One\n\nWhy.',
        },
        {
          commit: second,
          author: 'author in Git',
          authorEmail: 'author@example.com',
          message: 'Two',
        },
      ],
      undonePaths: ['smuggled'],
    });
    expect((await commitsOf(id, '?version=1')).undonePaths).toEqual([]);
    expect(await world.author.refusal('GET', `reviews/${id}/commits?version=3`)).toHaveProperty(
      'version',
    );

    expect((await world.author.review(id)).upVotes).toEqual(['reviewer']);
    for (const strategy of KEEPING) {
      expect(await refusal(id, strategy)).toContain('since reviewer approved version 1');
    }
    await world.reviewer.vote(id);
    await commit(id, 'rebase');
    expect(await tree.remoteHead()).toBe(second);
  });
});

describe('where commits are kept by default', () => {
  it('a changed commit outdates votes, and an update does not', async () => {
    const { depot, tree } = await world.newDepot();
    const id = await twoCommits(tree);
    await world.reviewer.move(id, 'approved');
    await moveMain(tree, { other: 'x\n' });
    const rules = [
      { branch: '*', strategy: 'merge' },
      { branch: 'main', strategy: 'rebase' },
    ];
    await world.admin.call('PUT', `depots/${depot}/rules`, { rules });
    const [updated] = (await world.author.post(`reviews/${id}/rebase`)).reviews;
    expect(updated).toMatchObject({ state: 'approved', upVotes: ['reviewer'] });

    await tree.amend('Two, reworded');
    await tree.push(`refs/reviews/${id}`);
    expect(await world.author.review(id)).toMatchObject({ state: 'needsReview', upVotes: [] });
    await commit(id, undefined);
    expect(await onMain(tree)).toEqual(['Two, reworded', 'One', 'Meanwhile']);
  });
});

describe('one commit of a version', () => {
  it('has its own files, whose lines lead to those of the whole diff', async () => {
    const { tree, depot } = await world.newDepot({ old: 'a\nb\nc\nd\ne\nf\n' });
    const start = await tree.git('rev-parse', 'HEAD');
    const first = await tree.commit('One', { old: 'a\nB\nc\nd\ne\nF\n', brief: 'x\n' });
    const id = await tree.propose('Two', {
      old: null,
      moved: '0\na\nB\nc\nd\ne\nG\n',
      brief: null,
    });

    const { files, lineMaps } = await world.author.get(`reviews/${id}/commits/${first}/files`);
    expect(files.map(({ path }) => path)).toEqual(['brief', 'old']);
    expect(lineMaps).toMatchObject([{ inVersion: `//${depot}/main/moved` }]);
    const [map] = lineMaps;
    expect(lineInVersion({ rightLine: 2 }, map)).toEqual({ rightLine: 3 });
    expect(lineInVersion({ leftLine: 6 }, map)).toEqual({ leftLine: 6 });
    expect(lineInVersion({ rightLine: 6 }, map)).toBeNull();
    expect(lineInCommit({ rightLine: 3 }, map)).toEqual({ rightLine: 2 });
    expect(lineInCommit({ rightLine: 1 }, map)).toBeNull();
    expect((await world.author.send('GET', `reviews/${id}/commits/${start}/files`)).status).toBe(
      404,
    );
  });
});

describe('a committed review', () => {
  it('opens on the version that was read', async () => {
    const { tree } = await world.newDepot();
    const id = await twoCommits(tree);
    await commit(id, 'squash');
    expect((await world.author.get(`reviews/${id}/opening`)).opening.versions.to).toBe(1);
    expect((await commitsOf(id)).commits).toHaveLength(2);
    expect((await commitsOf(id, '?version=2')).commits).toHaveLength(1);
  });
});

describe('a change-id header', () => {
  const ID = 'kxryzmorwvtnuvzwqpsrlmnokxryzmor';

  async function pushAs(tree, changeId, message, files, date) {
    await tree.git('switch', '--detach', 'origin/main');
    await tree.commit(message, files, `--date=${date} +0000`);
    const raw = await tree.git('cat-file', 'commit', 'HEAD');
    const file = join(tree.folder, '.git/named');
    await writeFile(file, `${raw.replace('\n\n', `\nchange-id ${changeId}\n\n`)}\n`);
    await tree.git('switch', '--detach', await tree.git('hash-object', '-w', '-t', 'commit', file));
    return (await tree.push('refs/for/main')).review;
  }

  it('identifies a commit, also after an update', async () => {
    const { tree } = await world.newDepot();
    const id = await pushAs(tree, ID, 'First', { a: 'a\n' }, 1700000000);
    await moveMain(tree, { other: 'x\n' });
    await world.author.post(`reviews/${id}/rebase`);
    await tree.git('fetch', '-q', 'origin', `refs/reviews/${id}/2`);
    expect(await tree.git('cat-file', 'commit', 'FETCH_HEAD')).toContain(
      `\nchange-id ${ID}\n\nFirst`,
    );

    expect(await pushAs(tree, ID, 'Unlike it', { b: 'b\n' }, 1710000000)).toBe(id);
    expect(
      await pushAs(tree, 'z'.repeat(32), 'Unlike it', { b: 'B\n' }, 1710000000),
    ).toBeGreaterThan(id);
  });
});

describe('a commit id', () => {
  const find = async (person, ...ids) =>
    (await person.get(`commits?ids=${ids}`)).commits.map(({ url }) => url);
  async function listed(person, keywords) {
    const { reviews, totalCount } = await person.get(`reviews?keywords=${keywords}`);
    expect(totalCount).toBe(reviews.length);
    return reviews.map(({ id }) => id);
  }

  it('leads to the first version that has it, and to its change once it is on a branch', async () => {
    const { tree } = await world.newDepot();
    const claimed = 'abcdef12'.repeat(5);
    const first = await tree.commit(`One\n\nChange-Id: ${claimed}`, { a: 'a\n' });
    const { review: id } = await tree.push('refs/for/main');
    const second = await tree.commit('Two', { b: 'b\n' });
    await tree.push(`refs/reviews/${id}`);
    expect(await find(world.reviewer, first.slice(0, 7).toUpperCase(), second, claimed)).toEqual([
      `/reviews/${id}/v1`,
      `/reviews/${id}/v2/${second}`,
    ]);
    expect((await world.reviewer.get(`search?q=${second.slice(0, 8)}`)).results).toMatchObject([
      { kind: 'commit', id: second, title: 'Two' },
    ]);
    expect(await listed(world.reviewer, first.slice(0, 7).toUpperCase())).toEqual([id]);
    expect(await listed(world.reviewer, `${second} author`)).toEqual([id]);
    expect(await listed(world.reviewer, `${second} absent`)).toEqual([]);
    expect(await listed(world.reviewer, `${claimed}&keywordsFields=changes`)).toEqual([]);

    await commit(id, 'fast-forward');
    expect(await listed(world.reviewer, second)).toEqual([id]);
    const { commits } = await world.author.review(id);
    expect(await find(world.reviewer, second)).toEqual([`/changes/${commits[0]}`]);
    expect(await world.author.refusal('GET', 'commits?ids=abc')).toBeDefined();
  });

  it('finds nothing of private work', async () => {
    const { tree } = await world.newProject({ private: true });
    const shelved = await tree.commit('Shelved', { 'file.txt': 'a\n' });
    const { change } = await tree.push('refs/shelve/main');
    await tree.git('switch', '--detach', 'origin/main');
    const reviewed = await tree.commit('Reviewed', { 'file.txt': 'b\n' });
    const { review } = await tree.push('refs/for/main');
    expect(await find(world.author, shelved, reviewed)).toEqual([
      `/reviews/${review}/v1`,
      `/changes/${change}`,
    ]);
    expect(await find(world.reviewer, shelved, reviewed)).toEqual([]);
    expect(await listed(world.author, reviewed)).toEqual([review]);
    expect(await listed(world.reviewer, reviewed)).toEqual([]);
  });
});
