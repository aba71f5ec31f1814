import { expect, it } from 'vitest';
import { adoptRequirements } from '../../../../models/db/migrations/requirements.ts';
import { sharedServer } from '../../../testing/test-server.ts';

const world = sharedServer();

it('keeps the approval, the deployment and the runs of a review in format 2', async () => {
  const { tree } = await world.newProject({}, { moderators: ['reviewer'] });
  const id = await tree.propose('Work', { 'file.txt': 'changed\n' });
  await world.admin.post(`reviews/${id}/testruns`, {
    test: 'lint',
    status: 'running',
    startTime: 7,
  });
  await world.reviewer.move(id, 'approved');
  const db = world.app.database.native;
  const deployment = { status: 'success', details: { url: 'https://a.example/' }, digest: 'd' };
  await db.collection('reviews').updateOne({ id }, { $set: { approvals: [], deployment } });
  await db.collection('testRuns').updateOne({ review: id }, { $unset: { updated: 1 } });

  await adoptRequirements(db);
  await adoptRequirements(db);
  expect(await world.author.review(id)).toMatchObject({
    approvals: { reviewer: [1] },
    blockers: [],
    deployStatus: 'success',
    deployDetails: deployment.details,
  });
  expect((await db.collection('testRuns').findOne({ review: id })).updated).not.toBeUndefined();
});

it('adds the run of a blocking test that an open review in format 2 lacks', async () => {
  const call = { name: 'Unit', url: 'http://127.0.0.1:1/' };
  const [test] = (await world.admin.post('testdefinitions', call)).testdefinitions;
  const tests = [{ id: test.id, event: 'onDemand' }];
  const [workflow] = (await world.admin.post('workflows', { name: 'Tested', tests })).workflows;
  const { tree } = await world.newProject({ workflow: workflow.id });
  const id = await tree.propose('Work', { 'file.txt': 'changed\n' });
  const db = world.app.database.native;
  await db.collection('testRuns').deleteMany({ review: id });
  await db.collection('reviews').updateOne({ id }, { $set: { testRuns: [] } });

  await adoptRequirements(db);
  await expect
    .poll(async () => (await world.author.review(id)).testRuns)
    .toMatchObject([{ title: 'Unit' }]);
});

it('gives a moderator their turn on an open review in format 2', async () => {
  const { tree } = await world.newProject({}, { moderators: ['reviewer'] });
  const id = await tree.propose('Work', { 'file.txt': 'changed\n' });
  const db = world.app.database.native;
  await expect.poll(() => db.collection('tasks').countDocuments({ type: 'turns.check' })).toBe(0);
  await db.collection('reviews').updateOne({ id }, { $set: { turns: [] }, $unset: { awaited: 1 } });

  await adoptRequirements(db);
  await expect
    .poll(async () => (await db.collection('reviews').findOne({ id })).turns)
    .toMatchObject([{ user: 'reviewer', reason: 'approvalNeeded' }]);
});
