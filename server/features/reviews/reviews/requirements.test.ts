import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { systemActor } from '../../../access/directory.ts';
import { contextFor } from '../../../core/context.ts';
import { startListener } from '../../../testing/services/listener.ts';
import { sharedServer } from '../../../testing/test-server.ts';
import { failOverdue } from '../../automation/index.ts';

const world = sharedServer({ outbound: { allow: '127.0.0.1' } });
const change = { 'file.txt': 'changed\n' };
let serial = 0;

beforeAll(async () => {
  for (const id of ['ann', 'bob']) world[id] = await world.admin.addUser(id);
});

const requirementsOf = async (id, reader = world.author) =>
  (await reader.get(`reviews/${id}/requirements`)).requirements;
const checklist = async (id) => (await requirementsOf(id)).map(({ kind, met }) => `${kind} ${met}`);
const turnsOn = async (id) =>
  (await world.admin.review(id)).turns.map(({ user, reason }) => `${user} ${reason}`).sort();
const editProject = (id, edit) => world.admin.call('PATCH', `projects/${id}`, edit);
const setDisabled = (id, disabled) =>
  world.admin.post(`users/${id}/${disabled ? 'disable' : 'enable'}`);

async function addProject(paths, branch = {}, settings = {}) {
  const branches = [{ name: 'Main', paths, ...branch }];
  const project = { name: `Other ${++serial}`, members: ['author'], branches, ...settings };
  return (await world.admin.post('projects', project)).projects[0];
}

async function listen() {
  const listener = await startListener();
  onTestFinished(listener.close);
  return listener;
}

/** A workflow that lists one test in each of these rows, and the `{pass}` of its nth call. */
async function addWorkflow(...rows) {
  const runner = await listen();
  const name = `Unit ${++serial}`;
  const [{ id }] = (
    await world.admin.post('testdefinitions', {
      name,
      url: runner.url,
      body: '{pass}',
      encoding: 'json',
    })
  ).testdefinitions;
  const [workflow] = (
    await world.admin.post('workflows', { name, tests: rows.map((row) => ({ id, ...row })) })
  ).workflows;
  async function pass(number) {
    await expect.poll(() => runner.calls.length).toBeGreaterThanOrEqual(number);
    await world.visitor.post(runner.calls[number - 1].body);
  }
  return { workflow: workflow.id, name, pass };
}

describe('a blocking test', () => {
  it('binds a review that was approved before it was added, and is started for it', async () => {
    const { project, tree } = await world.newProject();
    const id = await tree.propose('Work', change);
    await world.author.move(id, 'approved');
    const { workflow, name, pass } = await addWorkflow({ event: 'onUpdate' });
    await editProject(project, { workflow });

    expect((await world.author.move(id, 'approved:commit')).text).toContain(
      `the test ${name} has not passed`,
    );
    await world.author.post(`reviews/${id}/autocommit`);
    await pass(1);
    await expect.poll(async () => (await world.author.review(id)).pending).toBe(false);
  });

  it('blocks only by a row that asks for its run', async () => {
    const { workflow } = await addWorkflow(
      { event: 'onUpdate', blocks: 'nothing' },
      { event: 'onSubmit', blocks: 'approved' },
    );
    const id = await (await world.newProject({ workflow })).tree.propose('Work', change);
    expect(await world.author.review(id)).toMatchObject({
      testStatus: 'running',
      blockers: [{ kind: 'approval' }],
    });
  });

  it('is not running until someone starts it, and hides no failure', async () => {
    const { workflow } = await addWorkflow({ event: 'onDemand' });
    const id = await (await world.newProject({ workflow })).tree.propose('Work', change);
    expect((await world.author.review(id)).testStatus).toBeNull();
    await world.admin.post(`reviews/${id}/testruns`, { test: 'lint', status: 'fail' });
    const { reviews } = await world.author.get(`reviews?ids=${id}&passesTests=0`);
    expect(reviews).toMatchObject([{ id, testStatus: 'fail' }]);
  });

  it('fails once it has been silent for too long, live also on an older version', async () => {
    const { workflow, pass } = await addWorkflow({ event: 'onUpdate' });
    const { tree } = await world.newProject({ workflow });
    const id = await tree.propose('Work', change);
    await tree.propose('More', { 'more.txt': 'more\n' });
    const live = await world.author.connect();
    onTestFinished(() => live.socket.close());
    await live.subscribe(`testruns:${id}/1`);

    await world.app.database.tables.testRuns.updateAll(
      { review: id, version: 1 },
      { $inc: { updated: -21_601 } },
    );
    await failOverdue(contextFor(world.app, await systemActor(world.app)));
    const told = () => live.ofType('testrun.updated').map(({ data }) => data.run);
    await expect
      .poll(told)
      .toMatchObject([{ status: 'fail', messages: ['No result came within 6 h.'] }]);
    expect((await world.author.review(id)).testStatus).toBe('running');
    await Promise.all([pass(1), pass(2)]);
    await expect.poll(() => told().at(-1).status).toBe('pass');
  });
});

it("one project's deployment does not replace another's, and a silent one fails", async () => {
  const [first, second] = [await listen(), await listen()];
  const deploy = ({ url }) => ({
    deploy: { enabled: true, url: `${url}/?good={success}&bad={fail}` },
  });
  const { depot, tree } = await world.newProject(deploy(first));
  await addProject(`//${depot}/main/...`, {}, deploy(second));
  await addProject(
    `//${depot}/main/...`,
    {},
    { ...deploy(await listen()), private: true, members: ['ann'] },
  );
  const id = await tree.propose('Work', change);
  await expect.poll(() => first.calls.length + second.calls.length).toBe(2);
  const report = ({ calls, url }, name) =>
    world.visitor.send('GET', new URL(calls[0].url, url).searchParams.get(name));

  await report(first, 'bad');
  await report(second, 'good');
  const { deployStatus, deployments } = await world.author.review(id);
  expect(deployStatus).toBe('fail');
  expect(deployments.map(({ status }) => status).sort()).toEqual(['deploying', 'fail', 'success']);
  expect(deployments).toContainEqual({ project: null, status: 'deploying', details: {} });

  await world.app.database.native
    .collection('reviews')
    .updateOne({ id }, { $inc: { 'deployment.$[].startTime': -21_601 } });
  await failOverdue(contextFor(world.app, await systemActor(world.app)));
  const statuses = (await world.admin.review(id)).deployments.map(({ status }) => status);
  expect(statuses.sort()).toEqual(['fail', 'failed:No result came within 6 h.', 'success']);
});

describe('moderation', () => {
  it('is met for each project by its own moderators', async () => {
    const { depot, tree } = await world.newProject({}, { moderators: ['ann'] });
    const other = await addProject(`//${depot}/main/...`, { moderators: ['bob'] });
    const id = await tree.propose('Work', change);
    expect((await world.ann.move(id, 'approved:commit')).text).toContain(
      `a moderator of ${other.name} (bob)`,
    );

    expect((await world.ann.move(id, 'approved')).json.data.state).toBe('needsReview');
    expect((await checklist(id)).sort()).toEqual(['moderator false', 'moderator true']);
    expect(await turnsOn(id)).toEqual(['bob approvalNeeded']);
    expect((await world.bob.move(id, 'approved')).json.data.state).toBe('approved');
    expect((await world.author.move(id, 'approved:commit')).status).toBe(200);
  });

  /** An approved review of `misc/a.js`, and a way to move that file into Ann's folder. */
  async function approvedOutside(settings = {}) {
    const text = 'one\ntwo\nthree\nfour\nfive\n';
    const { depot, tree } = await world.newDepot({ 'misc/a.js': text });
    // The folder is named without its "/...".
    await addProject(`//${depot}/main/core`, { moderators: ['ann'] }, settings);
    const id = await tree.propose('Work', { 'misc/a.js': `${text}six\n` });
    await world.reviewer.move(id, 'approved');
    const upstream = await world.admin.clone(depot);
    await upstream.git('mv', 'misc', 'core');
    await upstream.git('commit', '-m', 'Move');
    return { id, moveFile: () => upstream.push('refs/heads/main') };
  }

  it('follows a file that the branch has moved', async () => {
    const { id, moveFile } = await approvedOutside();
    await moveFile();
    await expect.poll(() => turnsOn(id)).toContain('ann approvalNeeded');
    expect((await world.ann.get('reviews/dashboard')).reviews.map((one) => one.id)).toContain(id);
    expect((await world.author.move(id, 'approved:commit')).status).toBe(409);
    expect((await world.ann.move(id, 'approved')).status).toBe(200);
    expect((await world.author.move(id, 'approved:commit')).status).toBe(200);
  });

  it('is checked against the very merge, and changes nobody’s sight of the review', async () => {
    const { id, moveFile } = await approvedOutside({ private: true, members: ['ann'] });
    const { depot } = await world.author.review(id);
    // Holding its line keeps the check in the background from noticing the move first.
    const reply = await world.app.mutex.run(`projects of ${depot}`, async () => {
      await moveFile();
      return world.author.move(id, 'approved:commit');
    });
    expect(reply.text).toContain('approval from a moderator of a private project');
    expect(JSON.stringify(await requirementsOf(id, world.visitor))).not.toMatch(/Other|ann/);
  });
});

describe('a turn', () => {
  it('returns to a required reviewer who only commented, and reaches a moderator after the votes', async () => {
    const { tree } = await world.newProject({}, { moderators: ['ann'] });
    const id = await tree.propose('Work for @*reviewer', change);
    expect(await turnsOn(id)).toEqual(['reviewer asked']);
    await world.reviewer.comment(id, 'Why?');
    expect(await turnsOn(id)).toEqual(['author commented']);
    await tree.propose('More', { 'more.txt': 'more\n' });
    expect(await turnsOn(id)).toEqual(['reviewer voteNeeded']);

    await world.reviewer.vote(id);
    expect(await turnsOn(id)).toEqual(['ann approvalNeeded', 'author votedUp']);
    await world.ann.vote(id);
    expect(await turnsOn(id)).toContain('ann approvalNeeded');
    await world.reviewer.vote(id, 'clear');
    expect(await turnsOn(id)).toEqual(['author votedUp', 'reviewer voteNeeded']);
  });

  it('goes to each member of a required group, whose quorum no disabled account blocks', async () => {
    await world.admin.addUser('gone');
    await world.admin.post('groups', { name: 'Crew', users: ['bob', 'gone'] });
    const id = await (await world.newDepot()).tree.propose('For @@*crew', change);
    expect(await turnsOn(id)).toEqual(['bob voteNeeded', 'gone voteNeeded']);
    await world.bob.vote(id);
    await setDisabled('gone', true);
    expect(await checklist(id)).toEqual(['allOfGroup true', 'approval false']);
    await expect.poll(() => turnsOn(id)).toEqual(['author votedUp']);
    await setDisabled('gone', false);
    await expect.poll(() => turnsOn(id)).toContain('gone voteNeeded');
  });
});

describe('a requirement that nobody can meet', () => {
  it('says why, and what to change', async () => {
    await world.admin.addUser('idle');
    const { project, tree } = await world.newProject(
      { private: true, members: ['author', 'bob'] },
      { moderators: ['idle'], minimumUpVotes: 3 },
    );
    const id = await tree.propose('For @*bob', change);
    await setDisabled('idle', true);
    await editProject(project, { members: ['author'] });
    const requirements = await requirementsOf(id);
    expect(requirements.map(({ deadEnd }) => deadEnd)).toEqual([
      { cause: 'noAccess', wayOut: 'reviewers' },
      { cause: 'tooFew', wayOut: 'minimum' },
      { cause: 'disabled', wayOut: 'moderators' },
    ]);
    expect(requirements[0].text).toContain('can edit the reviewers');
  });

  it('is refused wherever it would be made', async () => {
    const { project, tree } = await world.newProject({ private: true });
    const id = await tree.propose('Secret', change);
    const refusals = [
      await world.author.refusal('POST', `reviews/${id}/participants`, {
        participants: { users: { bob: { required: 'yes' } } },
      }),
      await world.author.refusal('PUT', `reviews/${id}/description`, { description: 'For @*bob' }),
      await world.author.refusal('POST', `reviews/${id}/comments`, { body: 'For @*bob' }),
      await world.admin.refusal('PATCH', `projects/${project}`, {
        defaults: { reviewers: { bob: { required: true } } },
      }),
    ];
    for (const refusal of refusals) expect(JSON.stringify(refusal)).toContain('bob may not see');
  });
});

describe('a handover', () => {
  it('tells first what it will do, and leaves nothing waiting for the leaver or hidden', async () => {
    await world.admin.addUser('leaver');
    const heir = await world.admin.addUser('heir');
    const manager = await world.admin.addUser('manager', 'admin');
    await world.admin.post('groups', { name: 'Pair', users: ['leaver', 'bob'] });
    const members = ['author', 'leaver', 'bob', 'manager'];
    const { project, depot, tree } = await world.newProject({ private: true, members });
    await world.admin.call('PUT', `depots/${depot}/access`, { readers: members, writers: null });
    const id = await tree.propose('For @@*pair', change);
    await world.bob.vote(id);
    const hidden = await world.newProject({ private: true, members: ['author', 'leaver'] });
    const secret = await hidden.tree.propose('Secret for @*leaver', change);

    const stays = [{ kind: 'review', id: null, name: null, reason: 'needsSuper' }];
    expect(await manager.get('users/leaver/handover?to=heir')).toMatchObject({
      moves: [{ kind: 'review', id: String(id) }],
      grants: [{ id: project }, { id: depot }],
      stays,
    });
    expect((await heir.send('GET', `reviews/${id}`)).status).toBe(404);

    expect(await manager.post('users/leaver/handover', { to: 'heir' })).toMatchObject({
      reviews: 1,
      stays,
    });
    expect(await turnsOn(id)).toEqual(['author votedUp', 'heir voteNeeded']);
    await heir.vote(id);
    expect(await checklist(id)).toEqual(['allOfGroup true', 'approval false']);

    await world.admin.post('users/leaver/handover', { to: 'heir' });
    expect((await heir.review(secret)).blockers).toContainEqual({ kind: 'reviewer', user: 'heir' });
  });
});

describe('the inbox', () => {
  const latest = async (person) => {
    const [{ action, details } = {}] = (await person.get('inbox')).items;
    return { action, ...details };
  };

  it('tells of an assignment or a mention in a job', async () => {
    const [job] = (await world.author.post('jobs', { fields: { Description: 'Ask @ann' } })).jobs;
    await expect
      .poll(() => latest(world.ann))
      .toMatchObject({ action: 'created', addressees: ['ann'] });
    await world.author.call('PATCH', `jobs/${job.id}`, {
      fields: { User: 'bob', Description: 'Ask @ann now' },
    });
    await expect
      .poll(() => latest(world.bob))
      .toMatchObject({ action: 'modified', addressees: ['bob'] });
  });

  it('tells when and why a commit when ready was called off, as the review does', async () => {
    const { id, tree } = await world.newReview();
    await world.bob.post(`reviews/${id}/autocommit`);
    await tree.propose('More', { 'more.txt': 'more\n' });
    expect((await world.bob.review(id)).commitCalledOff).toEqual({
      user: 'bob',
      by: 'author',
      reason: 'versionAdded',
      time: expect.any(Number),
    });
    await expect
      .poll(() => latest(world.bob))
      .toMatchObject({ review: id, reason: 'versionAdded' });
    expect(
      (await world.bob.post(`reviews/${id}/autocommit`)).reviews[0].commitCalledOff,
    ).toBeNull();
  });
});

it('a form call that was not done is not answered as done', async () => {
  await world.admin.post('groups', { name: 'Kept', users: ['bob'] });
  const defaults = { reviewers: { 'swarm-group-kept': { required: true } } };
  const { tree } = await world.newProject({ defaults, retainDefaultReviewers: true });
  const id = await tree.propose('Work', change);
  await world.bob.vote(id);
  const kept = { requiredReviewers: ['swarm-group-kept'] };
  const calls = [
    ['POST', 'transition', { state: 'approved:commit', description: ' ' }, 'needs a description'],
    ['POST', 'reviewers', { ...kept, reviewers: ['author'] }, 'cannot be its reviewer'],
    ['POST', 'reviewers', { ...kept, reviewerQuorum: { kept: 1 } }, 'cannot be reduced'],
    ['POST', 'reviewers', {}, 'A project keeps kept'],
    ['POST', 'vote/up', {}, 'has no vote'],
    ['DELETE', 'reviewers/author', {}, 'cannot leave'],
    ['DELETE', 'reviewers/kept', {}, 'A project keeps kept'],
  ];
  for (const [method, path, body, reason] of calls) {
    const { json, text } = await world.author.send(method, `/reviews/${id}/${path}`, body);
    expect([json.isValid, text]).toEqual([false, expect.stringContaining(reason)]);
  }
});
