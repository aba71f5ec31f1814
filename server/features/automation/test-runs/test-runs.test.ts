import { describe, expect, it, onTestFinished } from 'vitest';
import { contextFor, SYSTEM } from '../../../core/context.ts';
import { startListener } from '../../../testing/services/listener.ts';
import { sharedServer } from '../../../testing/test-server.ts';
import { WorkTree } from '../../../testing/work-tree.ts';
import { holdDepot } from '../../repositories/index.ts';

const world = sharedServer({ outbound: { allow: '127.0.0.1' }, queue: { retry_seconds: 0 } });
const NAMES =
  'change status review version description branches cloneUrl ref commit update pass fail';
const BODY = JSON.stringify(
  Object.fromEntries(NAMES.split(' ').map((name) => [name, `{${name}}`])),
);
let serial = 0;

/** A review in a project whose workflow has one test, and the runner that the test calls. */
async function tested({ event = 'onUpdate', blocks, answer, project = {} } = {}) {
  const runner = await startListener(answer);
  onTestFinished(runner.close);
  const name = `Unit ${++serial}`;
  const call = {
    url: `${runner.url}/?key=hush`,
    body: BODY,
    encoding: 'json',
    headers: { 'X-Key': 'hush' },
  };
  const [definition] = (await world.admin.post('testdefinitions', { name, shared: true, ...call }))
    .testdefinitions;
  const [workflow] = (
    await world.admin.post('workflows', { name, tests: [{ id: definition.id, event, blocks }] })
  ).workflows;
  const made = await world.newProject({
    workflow: workflow.id,
    members: ['author', 'reviewer'],
    ...project,
  });
  const id = await made.tree.propose('Say "hi"\n\nAnd more', { 'file.txt': 'hi\n' });
  return {
    ...made,
    id,
    name,
    runner,
    definition,
    runs: async (query = '') => (await world.author.get(`reviews/${id}/testruns${query}`)).testruns,
    /** The arguments of the nth call, once it has come. */
    async call(number) {
      await expect.poll(() => runner.calls.length).toBeGreaterThanOrEqual(number);
      return JSON.parse(runner.calls[number - 1].body);
    },
    async revise(text, message = 'Again') {
      await made.tree.amend(message, { 'file.txt': text });
      await made.tree.push(`refs/reviews/${id}`);
    },
  };
}

const statusOf = async (id) => (await world.author.review(id)).testStatus;

describe('a test', () => {
  it('is told where the code is, and blocks approval until it passes', async () => {
    const { id, name, project, runner, call, runs } = await tested();
    const given = await call(1);
    expect(runner.calls[0].headers).toMatchObject({
      'x-key': 'hush',
      'content-type': 'application/json',
    });
    expect(given).toMatchObject({
      status: 'shelved',
      description: 'Say "hi"\n\nAnd more',
      branches: `${project}:main`,
    });
    const checkout = await WorkTree.init();
    await checkout.git('fetch', given.cloneUrl, given.ref);
    expect(await checkout.git('show', `${given.commit}:file.txt`)).toBe('hi');
    expect((await world.reviewer.move(id, 'approved')).text).toContain(
      `the test ${name} has not passed`,
    );

    await world.visitor.post(given.update, {
      status: 'fail',
      messages: Array(11).fill('é'.repeat(81)),
    });
    expect(await runs()).toMatchObject([
      { status: 'fail', messages: Array(10).fill('é'.repeat(80)) },
    ]);
    expect((await world.author.review(id)).turns).toMatchObject([{ reason: 'testFailed' }]);

    await world.visitor.get(`${given.pass}?url=https://ci.example/job?a=1&b=2`);
    expect((await world.author.review(id)).testDetails.url).toBe('https://ci.example/job?a=1&b=2');
    expect((await world.reviewer.move(id, 'approved')).status).toBe(200);
  });

  it('takes no report with a wrong token, an unknown key or a link that runs', async () => {
    const { update } = await (await tested()).call(1);
    expect(await world.visitor.refusal('POST', `${update}x`, {})).toMatch(/^401/);
    expect(
      await world.visitor.refusal('POST', update, { state: 'pass', url: 'javascript:1' }),
    ).toEqual({
      state: 'There is no such key.',
      url: 'Must be an http or https address.',
    });
  });

  it('marks only its own version and start, and a pass stands for the same files', async () => {
    const { id, runner, call, revise, runs } = await tested();
    const first = await call(1);
    await revise('second\n');
    const second = await call(2);
    await world.visitor.post(first.pass);
    expect([await statusOf(id), (await runs('?version=1'))[0].status]).toEqual(['running', 'pass']);

    const again = `reviews/${id}/testruns/${(await runs())[0].id}/run`;
    expect(await world.reviewer.refusal('POST', again)).toContain('already running');
    await world.visitor.post(second.fail);
    await world.reviewer.post(again);
    expect(await world.visitor.refusal('POST', second.pass)).toMatch(/^401/);
    await world.visitor.post((await call(3)).pass);

    await revise('second\n', 'Only reworded');
    expect(await runs()).toMatchObject([{ version: 3, status: 'pass' }]);
    expect(runner.calls).toHaveLength(3);

    await revise('third\n');
    await call(4);
    expect(await statusOf(id)).toBe('running');
  });

  it('runs again when its review gets another target branch', async () => {
    const { id, depot, call, runs } = await tested();
    await world.admin.call('PATCH', `projects/team-${depot}`, {
      branches: [{ name: 'Main', paths: `//${depot}/...` }],
    });
    await world.visitor.post((await call(1)).pass);
    await (await world.author.clone(depot)).push('refs/heads/rel');
    await world.author.call('PUT', `reviews/${id}/branch`, { branch: 'rel' });
    await call(2);
    expect(await runs()).toMatchObject([{ status: 'running' }]);
  });

  it('whose runner never reports can be stopped, and then started again', async () => {
    const { id, call, runs } = await tested();
    const silent = await call(1);
    const path = `reviews/${id}/testruns/${(await runs())[0].id}`;

    await world.author.post(`${path}/stop`);
    expect(await runs()).toMatchObject([
      { status: 'fail', messages: ['author stopped waiting for its result.'] },
    ]);
    expect(await world.visitor.refusal('POST', silent.pass)).toMatch(/^401/);
    expect(await world.author.refusal('POST', `${path}/stop`)).toContain('not running');

    await world.reviewer.post(`${path}/run`);
    await world.visitor.post((await call(2)).pass);
    expect(await statusOf(id)).toBe('pass');
  });

  it('waits to be started, or for the commit', async () => {
    const byHand = await tested({ event: 'onDemand' });
    expect(await byHand.runs()).toMatchObject([{ status: 'notstarted' }]);

    const onSubmit = await tested({ event: 'onSubmit', blocks: 'nothing' });
    await world.reviewer.move(onSubmit.id, 'approved:commit');
    expect(await onSubmit.call(1)).toMatchObject({ status: 'committed', version: '2' });
    expect(byHand.runner.calls).toEqual([]);
  });

  it('is tried again while its runner is broken, then fails with the reason and no secret', async () => {
    const answer = (_call, response) => response.writeHead(500).end('hush');
    const { id, runner, definition, runs } = await tested({ answer });
    await expect.poll(() => statusOf(id)).toBe('fail');
    expect(runner.calls).toHaveLength(5);
    expect((await runs())[0].messages).toContain('The server answered with status 500.');

    const paths = [`reviews/${id}`, `testdefinitions/${definition.id}`, 'workflows', 'activity'];
    for (const path of paths)
      expect((await world.author.send('GET', path)).text).not.toContain('hush');
  });

  it('of a private project keeps its name from those who see the review once it is released', async () => {
    const { id, name, depot, call, revise } = await tested({
      project: { private: true, members: ['author'] },
    });
    await call(1);
    const branches = [{ name: 'Main', paths: `//${depot}/main/...` }];
    await world.admin.post('projects', { name: `Open ${depot}`, members: ['reviewer'], branches });
    await revise('second\n');
    await world.admin.post(`projects/team-${depot}/release`);
    await world.visitor.post((await call(2)).fail);

    expect((await world.author.review(id)).blockers).toContainEqual({
      kind: 'test',
      title: name,
      status: 'fail',
    });
    expect((await world.reviewer.move(id, 'approved')).text).toContain('a private test has not');
    for (const path of [`reviews/${id}`, `activity?stream=review-${id}`])
      expect(JSON.stringify(await world.reviewer.get(path))).not.toContain(name);
  });

  it('of a private project is not named by the commit that it held back', async () => {
    const { id, name, depot, call, revise } = await tested({
      project: { private: true, members: ['author'] },
    });
    await call(1);
    const branches = [{ name: 'Main', paths: `//${depot}/main/...` }];
    await world.admin.post('projects', { name: `Open ${depot}`, members: ['reviewer'], branches });
    await revise('second\n');
    await world.admin.post(`projects/team-${depot}/release`);
    const { pass, fail } = await call(2);
    await world.visitor.post(pass);

    // The depot's lease keeps the commit waiting while the test turns.
    const { committing } = await holdDepot(contextFor(world.app, SYSTEM), depot, async () => {
      const committing = world.admin.move(id, 'approved:commit');
      await expect
        .poll(async () => (await world.admin.review(id)).commitStatus.status)
        .toBe('Committing');
      await world.visitor.post(fail);
      return { committing };
    });
    await committing;

    const seen = await world.reviewer.review(id);
    expect(seen.commitStatus.error).toContain('a private test has not passed');
    expect(JSON.stringify(seen)).not.toContain(name);
  });

  it('can be tried out unsaved, and cannot be given a header that adds another', async () => {
    const { runner } = await tested({ event: 'onDemand' });
    const template = { url: `${runner.url}/{branch}`, body: 'd={description}' };
    const { exchange } = await world.author.post('testdefinitions/try', template);
    expect(exchange).toMatchObject({
      request: { url: `${runner.url}/main` },
      reply: { body: 'Started' },
    });
    const headers = { A: 'b\r\nC: d' };
    expect(
      await world.author.refusal('POST', 'testdefinitions/try', { ...template, headers }),
    ).toEqual({
      'headers.0.value': 'A header value must be one line of ASCII.',
    });
  });

  it('of another system is recorded by an administrator', async () => {
    const { id } = await world.newReview();
    const uuid = 'a'.repeat(32);
    const run = { test: 'lint', status: 'running', uuid };
    const [{ id: runId }] = (await world.admin.post(`reviews/${id}/testruns`, run)).testruns;
    await world.visitor.post(`testruns/${runId}/fail/${uuid}`);
    expect(await statusOf(id)).toBe('fail');
    expect((await world.reviewer.move(id, 'approved')).status).toBe(200);
  });
});

describe("a project's own calls", () => {
  it('test without blocking, and deploy each version', async () => {
    const { url, calls, close } = await startListener();
    onTestFinished(close);
    const { project, tree } = await world.newProject({
      tests: { enabled: true, url: `${url}/test`, postBody: 'p={project}' },
      deploy: { enabled: true, url: `${url}/deploy?v={version}&ok={success}` },
    });
    expect((await world.reviewer.get(`projects/${project}`)).projects[0]).not.toHaveProperty(
      'deploy',
    );

    const id = await tree.propose('Work', { 'file.txt': '1\n' });
    await expect.poll(() => calls).toHaveLength(2);
    await tree.propose('More', { 'file.txt': '2\n' });
    await expect.poll(() => calls).toHaveLength(4);
    expect(calls.find((call) => call.url === '/test').body).toBe(`p=${project}`);
    expect(await world.author.review(id)).toMatchObject({
      deployStatus: 'deploying',
      blockers: [{ kind: 'approval' }],
    });

    const [old, current] = calls.flatMap(
      (call) => new URL(call.url, url).searchParams.get('ok') ?? [],
    );
    expect((await world.visitor.send('GET', old)).status).toBe(403);
    await world.visitor.send('POST', current, new URLSearchParams({ url: 'https://try.example/' }));
    expect(await world.author.review(id)).toMatchObject({
      deployStatus: 'success',
      deployDetails: { url: 'https://try.example/' },
    });
  });
});
