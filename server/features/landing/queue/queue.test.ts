import { describe, expect, it, onTestFinished } from 'vitest';
import { markCarriedPasses } from '../../../../models/db/migrations/carried-passes.ts';
import { manualRunner, queueOf } from '../../../testing/commit-queue.ts';
import { startGitHost } from '../../../testing/services/upstream.ts';
import { reconfigure, sharedServer } from '../../../testing/test-server.ts';

const SETTINGS = { outbound: { allow: '127.0.0.1' }, queue: { retry_seconds: 0 } };
const world = sharedServer(SETTINGS);

async function workflowWith(runner, event: string) {
  const tests = [{ id: runner.id, event }];
  return (await world.admin.post('workflows', { name: runner.name, shared: true, tests }))
    .workflows[0].id;
}

async function queued({ event = 'onSubmit', names = undefined } = {}) {
  const runner = await manualRunner(world, names);
  const workflow = await workflowWith(runner, event);
  const { depot, tree } = await world.newProject({ workflow, members: ['author', 'reviewer'] });
  return { runner, workflow, depot, tree, queue: queueOf(world, depot, tree) };
}

async function enter(queue, ...names: string[]) {
  const ids: number[] = [];
  for (const name of names) ids.push(await queue.propose(name));
  for (const id of ids) await queue.commit(id);
  return ids;
}

async function withSettings(reviews: object) {
  await reconfigure(world, { ...SETTINGS, reviews });
  onTestFinished(() => reconfigure(world, SETTINGS));
}

describe('the commit queue', () => {
  it('tests each review on those ahead, all at once, and lands those very commits in order', async () => {
    const { runner, queue, tree, depot } = await queued();
    const watcher = await world.reviewer.connect();
    await watcher.subscribe(`queue:${depot}`);
    const [a, b] = [await queue.propose('a'), await queue.propose('b')];
    expect(await queue.commit(a)).toEqual({
      state: 'approved',
      stateLabel: 'Approved',
      queued: true,
    });
    await queue.commit(b);
    expect((await world.author.review(b)).commitStatus.status).toBe('Committing');

    const [first, second] = [await runner.callFor(a), await runner.callFor(b)];
    expect(await queue.filesOf(second)).toEqual(['a', 'b', 'file.txt']);
    const findings = { findings: [{ file: 'b', line: 99, message: 'Beyond the version' }] };
    expect((await world.visitor.post(second.findings.split('/v10/')[1], findings)).stored).toBe(0);
    await second.pass();
    await queue.shows([a, 'testing'], [b, 'passed']);
    await first.pass();
    await queue.lands(b);

    await tree.git('fetch', '-q');
    expect(await tree.git('rev-list', '-2', 'origin/main')).toBe(
      `${second.commit}\n${first.commit}`,
    );
    await expect.poll(() => tree.git('ls-remote', 'origin', '*candidate*')).toBe('');
    await expect.poll(() => watcher.events.at(-1)?.type).toBe('queueEntry.removed');
    // The pass stands for the committed version too.
    expect((await world.author.review(b)).testStatus).toBe('pass');
    expect(runner.calls()).toHaveLength(2);
  });

  it('removes only the guilty review, tells its author why, and rebuilds those behind', async () => {
    const { runner, queue } = await queued();
    const [a, b, c] = await enter(queue, 'a', 'b', 'c');
    await (await runner.callFor(c)).fail();
    await (await runner.callFor(b)).fail({ messages: ['2 failed'], url: 'https://ci.example/7' });
    const without = await runner.callFor(c, 2);
    expect(await queue.filesOf(without)).toEqual(['a', 'c', 'file.txt']);
    await queue.shows([a, 'testing'], [b, 'failing'], [c, 'testing']);

    await (await runner.callFor(a)).pass();
    expect(await queue.failureOf(b)).toMatchObject({
      error: `The test ${runner.name} failed in the commit queue, on this review merged with main. 2 failed`,
      url: 'https://ci.example/7',
    });
    await without.pass();
    await queue.lands(c);
    const { state, turns, testStatus } = await world.author.review(b);
    expect([state, testStatus]).toEqual(['approved', null]);
    expect(turns.map(({ user }) => user)).toEqual(['author']);
    const told = {
      user: 'author',
      'item.details.review': b,
      'item.details.reason': 'commitFailed',
    };
    await expect.poll(() => world.app.database.tables.inbox.count(told)).toBe(1);
  });

  it('does not blame a review for the failure or the conflict of one ahead', async () => {
    const { runner, queue } = await queued();
    const ids = [
      await queue.propose('a'),
      await queue.propose('b'),
      // With the same title in the same second, it would count as an amended copy of the first.
      await queue.propose('a', 'other\n', 'Add another a'),
    ];
    const [a, b, rival] = ids;
    for (const id of ids) await queue.commit(id);
    await (await runner.callFor(b)).fail();
    await queue.shows([a, 'testing'], [b, 'failing'], [rival, 'conflicting']);

    await (await runner.callFor(a)).fail();
    await (await runner.callFor(b, 2)).pass();
    await (await runner.callFor(rival)).pass();
    await queue.lands(rival);
    expect((await world.author.review(b)).pending).toBe(false);
  });

  it('tests no tree twice, and counts no pass that was carried over from another', async () => {
    const { runner, queue, tree } = await queued({ event: 'onUpdate' });
    const [a, b] = [await queue.propose('a'), await queue.propose('b')];
    for (const id of [a, b]) await (await runner.callFor(id)).pass();
    expect((await queue.commit(a)).queued).toBeUndefined();
    expect((await world.author.review(a)).pending).toBe(false);

    await world.author.post(`reviews/${b}/rebase`);
    expect((await world.author.review(b)).testStatus).toBe('pass');
    // As a release before the queue stored it.
    const { native } = world.app.database;
    await native.collection('testRuns').updateMany({ review: b }, { $unset: { isCarried: '' } });
    await markCarriedPasses(native);

    expect((await queue.commit(b)).queued).toBe(true);
    const call = await runner.callFor(b, 2);
    await call.pass();
    await queue.lands(b);
    expect(await tree.remoteHead()).toBe(call.commit);
    expect(runner.calls()).toHaveLength(3);
  });

  it('updates a review first if its runner can only fetch versions', async () => {
    const { runner, queue, tree } = await queued({ names: 'review version' });
    const [a, b] = await enter(queue, 'a', 'b');
    await queue.shows([a, 'testing'], [b, 'waiting']);
    await (await runner.callFor(a)).pass();

    const call = await runner.callFor(b);
    expect(call.version).toBe('2');
    await tree.git('fetch', '-q', 'origin', `refs/reviews/${b}/2`);
    const tested = await tree.git('rev-parse', 'FETCH_HEAD^{tree}');
    await call.pass();
    await queue.lands(b);
    await tree.git('fetch', '-q');
    expect(await tree.git('rev-parse', 'origin/main^{tree}')).toBe(tested);
  });

  it('starts again after a direct push, and ignores the pass of the old candidate', async () => {
    const { runner, queue, tree } = await queued();
    const [a] = await enter(queue, 'a');
    const old = await runner.callFor(a);
    await tree.git('checkout', '-q', '--detach', 'origin/main');
    await tree.commit('Direct', { direct: 'x\n' });
    await tree.push('refs/heads/main');

    const fresh = await runner.callFor(a, 2);
    expect(await queue.filesOf(fresh)).toEqual(['a', 'direct', 'file.txt']);
    await old.pass();
    await fresh.fail();
    expect((await queue.failureOf(a)).error).toContain('failed in the commit queue');
  });

  it('refuses a push of an approved review whose tree has not passed, if pushes are checked', async () => {
    const { queue, tree, workflow, runner } = await queued();
    const on_submit = { with_review: 'approved' };
    const tests = [{ id: runner.id }];
    await world.admin.call('PUT', `workflows/${workflow}`, { name: runner.name, on_submit, tests });
    const a = await queue.propose('a');
    await world.reviewer.move(a, 'approved');
    expect((await tree.push('refs/heads/main')).stderr).toContain('not passed on this very tree');
  });

  it('refuses any push that would commit an untested review, unless it is a bypass', async () => {
    const { queue, tree, runner, depot } = await queued({ event: 'onUpdate' });
    const [a, b] = [await queue.propose('a'), await queue.propose('b')];
    const refusal = async (...options: string[]) =>
      (await tree.push('refs/heads/main', ...options)).stderr;
    expect(await refusal()).toContain(`Review ${b} lands only once its blocking tests have passed`);
    expect(await refusal('-o', 'bypass=Urgent')).toContain('may not bypass');
    const own = await tree.git('rev-parse', 'HEAD');
    await tree.amend(`Reworded #review-${b}`);
    expect(await refusal()).toContain('Commit the review in Waggle');

    for (const id of [a, b]) await (await runner.callFor(id)).pass();
    await tree.git('reset', '--hard', own);
    await tree.commit('On top', { top: 'x\n' });
    expect((await tree.push('refs/heads/main')).ok).toBe(true);

    // As git pull leaves it, the review's own commit is a first parent. The merge is what lands.
    await tree.git('checkout', '-q', '--detach', (await runner.callFor(a)).commit);
    await tree.git('merge', '--no-edit', 'origin/main');
    expect(await refusal()).toContain(`Review ${a} lands only once`);
    await tree.git('push', '-o', 'bypass=Urgent', world.admin.remote(depot), 'HEAD:main');
    await queue.lands(a);
    expect(JSON.stringify((await world.admin.get('audit')).entries)).toContain('Urgent');
  });

  it.each(['onSubmit', 'onUpdate'])(
    'shows the failure of an %s test in the checklist, until the next try',
    async (event) => {
      const { runner, queue, tree } = await queued({ event });
      const a = await queue.propose('a');
      const before = event === 'onUpdate' ? 1 : 0;
      if (before) await (await runner.callFor(a)).pass();
      await tree.git('checkout', '-q', '--detach', 'origin/main');
      await tree.commit('Direct', { direct: 'x\n' });
      await tree.push('refs/heads/main');
      const tests = async () =>
        (await world.author.review(a)).requirements.filter(({ kind }) => kind === 'test');

      await queue.commit(a);
      await (await runner.callFor(a, before + 1)).fail();
      await queue.failureOf(a);
      expect(await tests()).toMatchObject([
        { met: false, text: `The test ${runner.name} failed in the commit queue.` },
      ]);
      await queue.commit(a);
      expect(await tests()).toMatchObject([{ condition: { status: before ? 'pass' : 'running' } }]);
      await (await runner.callFor(a, before + 2)).pass();
      await queue.lands(a);
    },
  );

  it('lands a description as it was last edited, unless the committer gave a text, and tests once', async () => {
    const { runner, queue, tree } = await queued();
    const [a] = await enter(queue, 'a');
    const b = await queue.propose('b');
    await world.author.move(b, 'approved:commit', 'My own words');
    const calls = [await runner.callFor(a), await runner.callFor(b)];
    for (const id of [a, b]) {
      await world.author.call('PUT', `reviews/${id}/description`, { description: 'Right words' });
    }
    for (const call of calls) await call.pass();
    await queue.lands(b);
    await tree.git('fetch', '-q');
    expect(await tree.git('log', '-2', '--format=%s', 'origin/main')).toBe(
      'My own words\nRight words',
    );
    expect(runner.calls()).toHaveLength(2);
  });

  it('lets go of a review that gets a version, loses a vote, is moved or is taken out', async () => {
    const { author, reviewer } = world;
    const { runner, queue, tree } = await queued();
    const voted = await queue.propose('voted');
    await author.post(`reviews/${voted}/participants`, {
      participants: [{ id: 'reviewer', required: true }],
    });
    await reviewer.vote(voted);
    await queue.commit(voted);
    const [moved, removed, kept, revised] = await enter(
      queue,
      'moved',
      'removed',
      'kept',
      'revised',
    );
    const tested = await Promise.all(
      [voted, moved, removed, revised].map((id) => runner.callFor(id)),
    );

    await tree.amend('Add revised', { revised: 'unreviewed\n' });
    await tree.push(`refs/reviews/${revised}`);
    await reviewer.move(moved, 'needsRevision');
    await author.call('DELETE', `reviews/${removed}/autocommit`);
    await reviewer.vote(voted, 'clear');
    for (const call of tested) await call.pass();

    expect((await queue.failureOf(voted)).error).toContain('it needs an up vote from reviewer');
    await expect
      .poll(async () => (await queue.entries()).map(({ review }) => review))
      .toEqual([kept]);
    await expect
      .poll(async () => (await queue.filesOf(runner.calls(kept).at(-1))).join())
      .toBe('file.txt,kept');
    for (const id of [moved, removed, revised]) {
      expect(await author.review(id)).toMatchObject({ pending: true, commitStatus: [] });
    }
  });

  it('retries a failure if the settings ask, and records the flake', async () => {
    await withSettings({ queue_retries: 1 });
    const { runner, queue } = await queued();
    const [a, b] = await enter(queue, 'a', 'b');
    await (await runner.callFor(a)).fail();
    await (await runner.callFor(a, 2)).pass();
    await queue.lands(a);
    expect((await world.author.review(a)).testRuns).toMatchObject([
      { status: 'pass', flaky: true },
    ]);

    await (await runner.callFor(b)).fail();
    await (await runner.callFor(b, 2)).fail();
    await queue.failureOf(b);
    expect(runner.calls()).toHaveLength(4);
  });

  it('tests only a window of entries, and lets an administrator move one to the front', async () => {
    await withSettings({ queue_window: 1 });
    const { runner, queue } = await queued();
    const [a, b] = await enter(queue, 'a', 'b');
    await queue.shows([a, 'testing'], [b, 'waiting']);
    expect((await world.author.send('POST', `reviews/${b}/queue/front`, {})).status).toBe(403);

    await world.admin.post(`reviews/${b}/queue/front`);
    expect(await queue.filesOf(await runner.callFor(b))).toEqual(['b', 'file.txt']);
    await queue.shows([b, 'testing'], [a, 'waiting']);
  });

  it('takes a stack with one commit, once those beneath are approved, and lands it in order', async () => {
    const { runner, queue, tree } = await queued();
    for (const name of ['low', 'middle', 'top']) await tree.commit(name, { [name]: `${name}\n` });
    const { stderr } = await tree.push('refs/for/main', '-o', 'stack');
    const [low, middle, top] = [...stderr.matchAll(/New review (\d+)/g)].map(([, id]) =>
      Number(id),
    );
    await world.reviewer.move(middle, 'approved');
    await expect(queue.commit(top)).rejects.toThrow('have to reach main first');

    await world.reviewer.move(low, 'approved');
    expect((await queue.commit(top)).queued).toBe(true);
    await (await runner.callFor(top)).pass();
    await (await runner.callFor(middle)).fail();
    await queue.shows([low, 'testing'], [middle, 'failing'], [top, 'waiting']);
    await (await runner.callFor(low)).pass();
    expect((await queue.failureOf(top)).error).toContain('have to reach main first');

    await queue.commit(top);
    await (await runner.callFor(middle, 2)).pass();
    await queue.lands(top);
    await tree.git('fetch', '-q');
    expect(await tree.git('log', '-3', '--format=%s', 'origin/main')).toBe('top\nmiddle\nlow');
    expect(runner.calls(top)).toHaveLength(1);
  });

  it("keeps a private review out of outsiders' queues, refs and candidates", async () => {
    const { runner, queue, depot, tree } = await queued();
    const branches = [{ name: 'Main', paths: `//${depot}/main/secret...` }];
    await world.admin.post('projects', {
      name: `Hush ${depot}`,
      private: true,
      members: ['author'],
      branches,
    });
    const outsider = await world.reviewer.clone(depot);
    const [secret, open] = await enter(queue, 'secret', 'open');
    const call = await runner.callFor(secret);
    await queue.shows([secret, 'testing'], [open, 'waiting']);

    expect((await queue.entries(world.reviewer)).map(({ review }) => review)).toEqual([open]);
    expect(await outsider.git('ls-remote', 'origin')).not.toContain('candidate');
    expect((await outsider.attempt('fetch', 'origin', call.commit)).ok).toBe(false);
    await tree.git('fetch', '-q', 'origin', call.commit);

    await call.fail();
    const next = await runner.callFor(open);
    await outsider.git('fetch', '-q', 'origin', next.ref);
    expect(await outsider.git('ls-tree', '--name-only', next.commit)).toBe('file.txt\nopen');
  });

  it('lands on the upstream of a mirror, and starts again if that has moved', async () => {
    const host = await startGitHost();
    onTestFinished(() => host.close());
    const upstream = await host.addRepository();
    const depot = upstream.name;
    await world.admin.post('mirrors', { name: depot, ...upstream.settings });
    await expect
      .poll(async () => (await world.admin.get(`depots/${depot}`)).depots[0].status)
      .toBe('ready');
    const runner = await manualRunner(world);
    await world.admin.post('projects', {
      ...{ name: `Team ${depot}`, members: ['author'] },
      workflow: await workflowWith(runner, 'onSubmit'),
      branches: [{ name: 'Main', paths: `//${depot}/main/...` }],
    });
    const queue = queueOf(world, depot, await world.author.clone(depot));

    const [a] = await enter(queue, 'a');
    const old = await runner.callFor(a);
    await upstream.tree.commit('Elsewhere', { elsewhere: 'x\n' });
    await upstream.tree.push('refs/heads/main');
    await old.pass();
    const fresh = await runner.callFor(a, 2);
    await fresh.pass();
    await queue.lands(a);
    expect(await upstream.tree.remoteHead()).toBe(fresh.commit);
  });
});
