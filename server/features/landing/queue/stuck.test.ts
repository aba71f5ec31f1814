import { expect, it, onTestFinished } from 'vitest';
import { withFreshDirectory } from '../../../access/directory.ts';
import { contextFor, SYSTEM } from '../../../core/context.ts';
import { manualRunner, queueOf } from '../../../testing/commit-queue.ts';
import { startGitHost } from '../../../testing/services/upstream.ts';
import { sharedServer } from '../../../testing/test-server.ts';
import { periodicJobs } from '../../../wiring/index.ts';

const world = sharedServer({ outbound: { allow: '127.0.0.1' } });

async function runJob(name: string) {
  const system = await withFreshDirectory(contextFor(world.app, SYSTEM));
  await periodicJobs.find(({ run }) => run.name === name).run(system);
}

it('gets past a lost result and an outage, and leaves administrators no failed task', async () => {
  const { admin, author } = world;
  const host = await startGitHost();
  onTestFinished(() => host.close());
  const { name: depot, settings } = await host.addRepository();
  await admin.post('mirrors', { name: depot, ...settings });
  await expect
    .poll(async () => (await admin.get(`depots/${depot}`)).depots[0].status)
    .toBe('ready');
  const runner = await manualRunner(world);
  const tests = [{ id: runner.id, event: 'onSubmit' }];
  const [{ id: workflow }] = (
    await admin.post('workflows', { name: 'Tested', shared: true, tests })
  ).workflows;
  const branches = [{ name: 'Main', paths: `//${depot}/main/...` }];
  await admin.post('projects', { name: 'Team', members: ['author'], workflow, branches });
  const queue = queueOf(world, depot, await author.clone(depot));
  const id = await queue.propose('a');
  const rival = await queue.propose('a', 'other\n', 'Rival');
  await queue.commit(id);
  await runner.callFor(id);
  await queue.shows([id, 'testing']);

  // The run began an hour ago. It starts again only if it has been silent since before this process.
  const { testRuns } = world.app.database.tables;
  const [{ runs }] = await queue.entries();
  const run = { id: runs[0].id };
  const startTime = runs[0].startTime - 3600;
  await testRuns.update(run, { $set: { startTime } });
  await runJob('planAdvances');
  await expect.poll(async () => (await queue.entries())[0].runs[0].startTime).toBe(startTime);
  await runJob('restartInterrupted');
  expect(await testRuns.findOne(run)).toMatchObject({ startTime });
  await testRuns.update(run, { $set: { updated: startTime } });
  await runJob('restartInterrupted');
  const again = await runner.callFor(id, 2);

  host.intercept = (_request, response) => response.writeHead(503).end();
  await again.pass();
  await expect.poll(async () => (await queue.entries())[0].outage).toContain('503');
  await admin.call('PUT', `depots/${depot}/access`, { readers: ['reviewer'], writers: ['author'] });
  expect((await queue.entries(world.reviewer))[0].outage).not.toContain(host.url);
  host.intercept = null;
  await runJob('planAdvances');
  await queue.lands(id);

  expect((await author.move(rival, 'approved:commit')).text).toContain('Resolve that on its page');
  expect((await admin.get('queue/tasks')).failedTasks).toEqual([]);
});
