import { randomUUID } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { manualRunner, queueOf } from '../../../testing/commit-queue.ts';
import { SAMPLE_PROJECT, sampleReport } from '../../../testing/sample-reports.ts';
import { sharedServer } from '../../../testing/test-server.ts';

const LIMIT = 2 * 2 ** 20;
const world = sharedServer({ outbound: { allow: '127.0.0.1' }, limits: { report_bytes: LIMIT } });

const WEIGH = SAMPLE_PROJECT['src/weigh.js'];
const lcov = (file, ...hits) =>
  `SF:${file}\n${hits.map((one) => `DA:${one}\n`).join('')}end_of_record\n`;
const checksOf = async (id, query = '', viewer = world.author) =>
  (await viewer.get(`reviews/${id}/findings${query}`)).checks;
const coverageOf = async (id, query = '', viewer = world.author) =>
  (await viewer.get(`reviews/${id}/coverage${query}`)).files;

/** As `curl --data-binary` sends a file. */
function send(url, body, headers = {}) {
  const asForm = { 'Content-Type': 'application/x-www-form-urlencoded', ...headers };
  return world.visitor.send('POST', url, body, asForm);
}

async function newRun(id) {
  const uuid = randomUUID();
  const run = { test: uuid, status: 'running', uuid };
  const { testruns } = await world.admin.post(`reviews/${id}/testruns`, run);
  return `testruns/${testruns[0].id}/findings/${uuid}`;
}

describe('reports on one review', () => {
  let id: number;
  let url: string;
  beforeAll(async () => {
    const before = WEIGH.slice(0, WEIGH.indexOf('\nexport function tare'));
    const { tree } = await world.newDepot({ 'src/weigh.js': before, 'same.js': 'a\n' });
    id = await tree.propose('Add tare', SAMPLE_PROJECT);
    url = await newRun(id);
  });

  it('add up, live, and count once if they are sent twice', async () => {
    const { socket, subscribe, events } = await world.reviewer.connect();
    onTestFinished(() => socket.close());
    await subscribe(`findings:${id}/1`);
    const names = ['eslint.sarif', 'vitest.junit.xml', 'vitest.lcov'];
    const replies = await Promise.all(
      [...names, ...names].map(async (name) => (await send(url, sampleReport(name))).json.data),
    );
    expect(replies.slice(0, 3)).toEqual([
      { format: 'sarif', stored: 2, skipped: 0, unmatched: [] },
      { format: 'junit', stored: 1, skipped: 0, unmatched: [] },
      { format: 'lcov', stored: 1, skipped: 0, unmatched: [] },
    ]);
    await world.visitor.post(url, { findings: [{ file: 'src/weigh.js', message: 'Listed' }] });
    await send(url, 'findings[0][file]=src/weigh.js&findings[0][line]=1&findings[0][message]=Anew');

    const [check] = await checksOf(id);
    expect(check.findings.map(({ lines }) => lines.first).sort()).toEqual([1, 2, 7, 9]);
    expect(check.failures).toMatchObject([{ message: expect.stringContaining('expected 0.4') }]);
    await expect.poll(() => events.at(-1)?.data.check).toEqual(check);
    expect(await coverageOf(id)).toMatchObject([
      {
        path: 'src/weigh.js',
        covered: [2, 5],
        uncovered: [3, 9, 10],
        added: { covered: [], uncovered: [9, 10] },
      },
    ]);
  });

  it('add up across runs, packed or large', async () => {
    const other = await newRun(id);
    const report = lcov('C:\\w\\src\\weigh.js', '2,0', '9,1', '99,1') + lcov('same.js', '1,1');
    const large = report + lcov('gone.js', ...Array(60_000).fill('1,1'));
    expect((await send(other, gzipSync(large))).json.data).toMatchObject({
      stored: 1,
      skipped: 2,
      unmatched: ['gone.js'],
    });
    const encoded = gzipSync(lcov('src/weigh.js', '3,1'));
    await send(other, encoded, { 'Content-Encoding': 'gzip', 'Content-Type': 'application/json' });
    expect(await coverageOf(id)).toMatchObject([{ covered: [2, 3, 5, 9], uncovered: [10] }]);
  });

  it('change nothing if they are malformed, too large, or have the wrong token', async () => {
    const before = [await checksOf(id), await coverageOf(id)];
    const { status, text } = await send(url, `${lcov('src/weigh.js', '10,1')}SF:b\nDA:x,1\n`);
    expect([status, text]).toEqual([400, expect.stringContaining('LCOV cannot be read at line 5')]);
    const huge = Buffer.alloc(LIMIT + 1, '#');
    expect((await send(url, huge)).status).toBe(413);
    expect((await send(url, gzipSync(huge))).status).toBe(413);
    expect((await send(url, gzipSync('SF:a').subarray(0, 12))).status).toBe(400);
    expect((await send(`${url}x`, '<')).status).toBe(401);
    expect([await checksOf(id), await coverageOf(id)]).toEqual(before);
  });

  it('list the first hundred failed tests, and go with an obliterated review', async () => {
    const cases = Array.from(
      { length: 101 },
      (_, n) => `<testcase name="${n}"><error/></testcase>`,
    );
    const reply = await send(url, `<testsuite>${cases.join('')}</testsuite>`);
    expect(reply.json.data).toMatchObject({ stored: 100, skipped: 1 });
    expect((await checksOf(id))[0]).toMatchObject({
      failures: { length: 100 },
      hasMoreFailures: true,
    });

    await world.admin.call('DELETE', `reviews/${id}`);
    const { findings, coverage, events } = world.app.database.tables;
    expect([await findings.find({}), await coverage.find({})]).toEqual([[], []]);
    const copies = (await events.find({})).filter((one) => /expected 0/.test(JSON.stringify(one)));
    expect(copies.map(({ type, topics }) => [type, topics])).toEqual([]);
  });
});

async function tested(event, settings = {}) {
  const runner = await manualRunner(world);
  const workflow = { name: runner.name, shared: true, tests: [{ id: runner.id, event }] };
  const [{ id }] = (await world.admin.post('workflows', workflow)).workflows;
  return { runner, ...(await world.newProject({ workflow: id, ...settings })) };
}

describe("a run's reports", () => {
  it('are as private as its project, and go with a rerun', async () => {
    const { runner, tree, project } = await tested('onUpdate', { private: true });
    const id = await tree.propose('Weigh', SAMPLE_PROJECT);
    const call = await runner.callFor(id);
    for (const name of ['vitest.junit.xml', 'vitest.lcov']) {
      await send(call.findings, sampleReport(name));
    }
    expect((await world.reviewer.send('GET', `reviews/${id}/coverage`)).status).toBe(404);
    await world.admin.post(`projects/${project}/release`);
    expect(await coverageOf(id, '', world.reviewer)).toEqual([]);
    expect(await checksOf(id, '', world.reviewer)).toEqual([]);
    expect(await coverageOf(id)).toHaveLength(1);

    await call.fail();
    const [run] = (await world.author.review(id)).testRuns;
    await world.author.post(`reviews/${id}/testruns/${run.id}/run`);
    expect([await checksOf(id), await coverageOf(id)]).toEqual([[], []]);
  });

  it("on a candidate land on the version's lines, and on the commit's once it is in", async () => {
    const { runner, tree, depot } = await tested('onSubmit');
    const queue = queueOf(world, depot, tree);
    const body = 'b\nc\nd\ne\nf\ng\nh\n';
    await tree.commit('Start', { 'old.js': `a\n${body}` });
    await tree.git('push', 'origin', 'HEAD:main');
    const id = await queue.propose('old.js', `a\n${body}new\n`);
    await tree.git('checkout', '-q', '--detach', 'origin/main');
    await tree.git('mv', 'old.js', 'new.js');
    await tree.commit('Move and extend', { 'new.js': `x\ny\na\n${body}` });
    await tree.git('push', 'origin', 'HEAD:main');
    await queue.commit(id);

    const call = await runner.callFor(id);
    await send(call.findings, lcov('/w/new.js', '1,0', '3,1', '11,0'));
    const findings = [11, 1].map((line) => ({ file: 'new.js', line, message: `On ${line}` }));
    expect(await world.visitor.post(call.findings, { findings })).toEqual({
      stored: 1,
      skipped: 1,
    });
    expect(await coverageOf(id)).toMatchObject([
      { path: 'old.js', covered: [1], uncovered: [9], added: { uncovered: [9] } },
    ]);
    expect(await checksOf(id)).toMatchObject([
      { queued: true, findings: [{ file: `//${depot}/main/old.js`, lines: { first: 9 } }] },
    ]);

    await call.pass();
    await queue.lands(id);
    expect(await coverageOf(id)).toMatchObject([
      { path: 'new.js', covered: [3], uncovered: [1, 11], added: { uncovered: [11] } },
    ]);
    expect((await checksOf(id))[0].findings).toMatchObject([
      { file: `//${depot}/main/new.js`, lines: { first: 11 } },
      { lines: { first: 1 } },
    ]);
    expect(await coverageOf(id, '?version=1')).toMatchObject([{ uncovered: [9] }]);
  });

  it('on a new candidate replace those on the one before', async () => {
    const { runner, tree, depot } = await tested('onSubmit');
    const queue = queueOf(world, depot, tree);
    const id = await queue.propose('a.js');
    await queue.commit(id);
    const first = await runner.callFor(id);
    await send(first.findings, lcov('a.js', '1,1'));
    await tree.git('checkout', '-q', '--detach', 'origin/main');
    await tree.commit('Overtake', { 'b.js': 'b\n' });
    await tree.git('push', world.admin.remote(depot), 'HEAD:main');

    await send((await runner.callFor(id, 2)).findings, lcov('a.js', '1,0'));
    expect((await send(first.findings, lcov('a.js', '1,1'))).json.data.stored).toBe(0);
    expect(await coverageOf(id)).toMatchObject([{ covered: [], uncovered: [1] }]);
  });
});
