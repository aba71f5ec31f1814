import { describe, expect, it } from 'vitest';
import { addDays } from '../../../../models/rules/feeds/calendar.ts';
import { contextFor, SYSTEM } from '../../../core/context.ts';
import { manualRunner } from '../../../testing/commit-queue.ts';
import { sharedServer } from '../../../testing/test-server.ts';
import { planBackfill } from './backfill.ts';

const world = sharedServer({ outbound: { allow: '127.0.0.1' } });

const today = new Date().toISOString().slice(0, 10);
const PERIOD = `from=${addDays(today, -2)}&to=${addDays(today, 2)}&timeZone=Asia/Tokyo`;

const read = async (person, subject) => await person.get(`${subject}/insights?${PERIOD}`);
const csv = async (person, subject, table) =>
  (await person.send('GET', `${subject}/insights/${table}?${PERIOD}`)).text;

async function newProject() {
  const { depot, tree } = await world.newDepot({ 'file.txt': 'one\n', 'secret/a': 'a\n' });
  const over = (folder) => [{ name: 'Main', paths: [`//${depot}/main/${folder}...`] }];
  await world.admin.post('projects', { name: depot, members: ['author'], branches: over('') });
  return { depot, tree, over, project: `projects/${depot}` };
}

describe('insights', () => {
  it('follow a review through the queue, and are the same when rebuilt from history', async () => {
    const { depot, tree, project } = await newProject();
    const runner = await manualRunner(world);
    await world.admin.call('PUT', `depots/${depot}/rules`, {
      rules: [{ branch: 'main', tests: [runner.id] }],
    });
    const id = await tree.propose('=Weigh', { 'file.txt': 'two\n' });
    await (await runner.callFor(id, 1)).pass();
    await world.author.comment(id, 'My own note');
    await world.reviewer.comment(id, 'Not yet');
    await tree.commit('More', { 'file.txt': 'two\nthree\n' });
    await tree.push(`refs/reviews/${id}`);
    await (await runner.callFor(id, 2)).pass();
    const lint = { test: 'lint', status: 'fail' };
    const [run] = (await world.admin.post(`reviews/${id}/testruns`, lint)).testruns;
    await world.admin.call('PATCH', `reviews/${id}/testruns/${run.id}`, { status: 'pass' });
    await world.reviewer.post(`reviews/${id}/vote`, { vote: 'up' });

    // The branch moves, so the merge needs a test of its own.
    const other = await world.admin.clone(depot);
    await other.commit('Aside', { 'secret/a': 'b\n' });
    await other.push('refs/heads/main', '-o', 'bypass=To move the branch');
    await world.admin.move(id, 'approved:commit');
    await (await runner.callFor(id, 3)).pass();
    await expect
      .poll(async () => (await read(world.author, project)).insights.total.committed)
      .toBe(1);

    const live = await read(world.author, project);
    expect(live.insights).toMatchObject({
      total: {
        ...{ requested: 1, flakes: 1 },
        measures: {
          ...{ firstReview: { count: 1 }, commit: { count: 1 }, queueWait: { count: 1 } },
          ...{ rounds: { median: 2 }, size: { median: 2 } },
        },
      },
      reviewers: [
        { user: 'reviewer', reviews: 1, rounds: 2 },
        { user: 'admin', reviews: 1, rounds: 1 },
      ],
      tests: [{ title: 'lint', flakes: 1, trials: 1 }],
    });
    expect(await csv(world.author, project, 'reviews')).toContain(
      `\r\n${id},"'=Weigh","author",20`,
    );
    expect(await csv(world.author, project, 'reviewers')).toContain('"reviewer",1,2\r\n');
    expect(await csv(world.author, project, 'tests')).toContain('"lint",1,1\r\n');
    expect((await csv(world.author, project, 'periods')).trim().split('\n')).toHaveLength(6);

    // An item of activity may be stamped a second after its event.
    const counts = ({ insights: { total, reviewers, tests } }) => {
      const { firstReview, ...exact } = total.measures;
      return { ...total, measures: [firstReview.count, exact], reviewers, tests };
    };
    const { reviewFacts } = world.app.database.tables;
    await reviewFacts.delete({ id });
    await planBackfill(contextFor(world.app, SYSTEM));
    await expect.poll(async () => (await read(world.author, project)).isComplete).toBe(true);
    expect(counts(await read(world.author, project))).toEqual(counts(live));

    // An event may reach a review before the backfill does.
    await reviewFacts.delete({ id });
    await world.reviewer.comment(id, 'Thanks');
    expect(counts(await read(world.author, project))).toEqual(counts(live));
  });

  it('lose a review that is hidden later, for outsiders, and one that is erased, for all', async () => {
    const { tree, over, project } = await newProject();
    const writer = await world.admin.addUser('writer');
    await world.admin.post('groups', { name: 'Keepers', users: ['author', 'writer'] });
    const id = await tree.propose('Hush', { 'secret/a': 'hush\n' });
    await world.reviewer.comment(id, 'Seen');
    const subjects = [project, 'groups/keepers'];
    const seenBy = (person) =>
      Promise.all(
        subjects.map(async (one) => (await csv(person, one, 'reviews')).includes('Hush')),
      );
    expect(await seenBy(writer)).toEqual([true, true]);

    const secret = { name: 'Secret', private: true, members: ['reviewer'] };
    await world.admin.post('projects', { ...secret, branches: over('secret/') });
    expect(await seenBy(writer)).toEqual([false, false]);
    expect((await read(writer, project)).insights).toMatchObject({
      total: { requested: 0 },
      reviewers: [],
    });
    expect(await seenBy(world.reviewer)).toEqual([true, true]);

    await world.admin.call('DELETE', `reviews/${id}`);
    expect(await seenBy(world.admin)).toEqual([false, false]);
  });

  it.each([
    'from=2026-03-02&to=2026-03-01',
    'from=2020-01-01&to=2026-03-01',
    'from=2026-02-30&to=2026-03-01',
    'from=2026-03-01&to=2026-03-01&timeZone=Mars',
  ])('refuse the period %s', async (query) => {
    await world.admin.send('POST', 'groups', { name: 'Asked', users: ['author'] });
    expect((await world.author.send('GET', `groups/asked/insights?${query}`)).status).toBe(400);
  });
});
