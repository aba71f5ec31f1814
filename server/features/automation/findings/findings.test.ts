import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { describe, expect, it, onTestFinished } from 'vitest';
import { scratchFolder } from '../../../testing/scratch.ts';
import { startListener } from '../../../testing/services/listener.ts';
import { sharedServer } from '../../../testing/test-server.ts';

const world = sharedServer({ outbound: { allow: '127.0.0.1' } });

const manual = readFileSync('docs/runners.md', 'utf8');
const [, postBody, recipe] = /## A runner.*?```text\s+(\S+).*?```sh\n(.*?)```/s.exec(manual);

const SHOUT = { file: 'file.txt', line: 2, message: 'Do not shout', suggestion: 'quiet\n' };

/** A review whose project calls a runner with the manual's body. */
async function checked(files = {}, prepare = async (_depot) => {}, settings = {}) {
  const runner = await startListener();
  onTestFinished(runner.close);
  const tests = { enabled: true, url: runner.url, postBody, postFormat: 'url' };
  const { depot, tree } = await world.newProject({ tests, ...settings });
  await prepare(depot);
  const id = await tree.propose('Shout', { 'file.txt': 'one\nTWO\nthree\n', ...files });
  /** The fields of the nth call, once it has come. */
  async function job(number) {
    await expect.poll(() => runner.calls.length).toBeGreaterThanOrEqual(number);
    return Object.fromEntries(new URLSearchParams(runner.calls[number - 1].body));
  }
  return {
    id,
    tree,
    job,
    post: async (number, ...findings) =>
      world.visitor.post((await job(number)).FINDINGS, { findings }),
    found: async (query = '') =>
      (await world.author.get(`reviews/${id}/findings${query}`)).checks.flatMap(
        ({ findings }) => findings,
      ),
  };
}

describe("the manual's runner", () => {
  it('checks out of a restricted depot as a service account, and reports', async () => {
    await world.admin.post('serviceaccounts', { User: 'ci' });
    const check = `echo '${JSON.stringify({ findings: [{ ...SHOUT, suggestion: null }] })}' >findings.json
mkdir reports; : >reports/empty
printf 'SF:%s/file.txt\\nDA:2,0\\nend_of_record\\n' "$PWD" | gzip >'reports/lcov 1.gz'
grep TWO file.txt`;
    const tokens = [];
    const { id, job, found } = await checked({ 'check.sh': check }, async (depot) => {
      await world.admin.call('PUT', `depots/${depot}/access`, {
        readers: ['ci'],
        writers: ['author'],
      });
      const limits = {
        readOnly: true,
        depots: [depot],
        expires: Math.floor(Date.now() / 1000) + 600,
      };
      tokens.push(
        ...(await world.admin.post('serviceaccounts/ci/tokens', { name: 'CI', ...limits })).tokens,
      );
    });
    const run = async (WAGGLE_TOKEN) => {
      const env = { PATH: process.env.PATH, ...(await job(1)), WAGGLE_USER: 'ci', WAGGLE_TOKEN };
      return promisify(execFile)('sh', ['-c', recipe], { cwd: scratchFolder(), env });
    };

    await expect(run('wrong')).rejects.toThrow('Authentication failed');
    expect((await world.author.review(id)).testStatus).toBe('fail');
    await run(tokens[0].token);
    expect((await world.author.review(id)).testRuns).toMatchObject([
      { status: 'pass', findings: 1 },
    ]);
    expect(await found()).toMatchObject([
      { message: 'Do not shout', lines: { first: 2, last: 2 } },
    ]);
    expect((await world.author.get(`reviews/${id}/coverage`)).files).toMatchObject([
      { path: 'file.txt', uncovered: [2] },
    ]);
  });
});

describe('findings', () => {
  it('arrive live, are no comments, and go with the next post or a rerun', async () => {
    const { id, job, post, found } = await checked();
    const { socket, subscribe, events } = await world.reviewer.connect();
    onTestFinished(() => socket.close());
    await subscribe(`findings:${id}/1`);
    await post(1, SHOUT, SHOUT);
    const whole = { file: './file.txt', message: 'Too short', severity: 'ERROR' };
    expect(await post(1, whole, { ...SHOUT, file: 'elsewhere.txt' })).toEqual({
      stored: 1,
      skipped: 1,
    });
    expect(await found()).toMatchObject([{ lines: null, severity: 'error' }]);
    const { comments, testRuns } = await world.author.review(id);
    expect(comments).toEqual([0, 0]);

    const { FAIL, FINDINGS } = await job(1);
    await world.visitor.post(FAIL);
    await world.author.post(`reviews/${id}/testruns/${testRuns[0].id}/run`);
    expect(await found()).toEqual([]);
    expect(await world.visitor.refusal('POST', FINDINGS, { findings: [] })).toMatch(/^401/);
    await expect
      .poll(() => events.map(({ data }) => data.check.findings.length))
      .toEqual([2, 1, 0]);
  });

  it('are refused whole, with the reason', async () => {
    const { job, post, found } = await checked();
    await post(1, SHOUT);
    const { FINDINGS } = await job(1);
    const refusal = (...findings) => world.visitor.refusal('POST', FINDINGS, { findings });
    expect(await refusal(SHOUT, { ...SHOUT, endLine: 4 })).toEqual({
      'findings.1.endLine': 'There is no line 4 in file.txt.',
    });
    expect(await refusal({ ...SHOUT, line: null }, { ...SHOUT, url: 'javascript:1' })).toEqual({
      'findings.0.line': 'Is required with endLine or a suggestion.',
      'findings.1.url': 'Must be an http or https address.',
    });
    expect(await refusal(...Array(1001).fill(SHOUT))).toEqual({
      findings: 'A run holds at most 1000 findings.',
    });
    expect(await found()).toHaveLength(1);
  });

  it('stay with their version, and are applied where their lines have moved to', async () => {
    const { id, tree, post, found } = await checked();
    await tree.amend('Shout', { 'file.txt': 'zero\nONE\nTWO\nthree\n' });
    await tree.push(`refs/reviews/${id}`);
    await post(1, SHOUT, { ...SHOUT, line: 1 });
    expect(await found()).toEqual([]);
    const [moved, changed] = await found('?version=1');
    const path = `reviews/${id}/findings/apply`;
    expect(await world.author.refusal('POST', path, { findings: [moved.id, changed.id] })).toBe(
      `409 The suggestion in finding ${changed.id} is stale: its lines have changed since version 1.`,
    );
    expect(await world.author.post(path, { findings: [moved.id] })).toEqual({ version: 3 });
    await tree.git('fetch', 'origin', `refs/reviews/${id}/3`);
    expect(await tree.git('show', 'FETCH_HEAD:file.txt')).toBe('zero\nONE\nquiet\nthree');
    expect(await found('?version=1')).toMatchObject([{ appliedIn: 3 }, { appliedIn: null }]);
  });

  it('follow a pass to a version with the same files, and go with an obliterated review', async () => {
    const { id, tree, job, post, found } = await checked();
    await post(1, { ...SHOUT, message: 'swordfish' });
    await world.visitor.post((await job(1)).PASS);
    await tree.amend('Reworded');
    await tree.push(`refs/reviews/${id}`);
    expect(await found('?version=2')).toMatchObject([{ message: 'swordfish' }]);

    await world.admin.call('DELETE', `reviews/${id}`);
    const { findings, events } = world.app.database.tables;
    expect(JSON.stringify([await findings.find({}), await events.find({})])).not.toContain(
      'swordfish',
    );
  });

  it("of a private project's test are kept from those who see the review once it is released", async () => {
    const { id, post, found } = await checked({}, undefined, { private: true });
    const [holder] = (await world.author.review(id)).privateTo;
    await world.admin.post(`projects/${holder.id}/release`);
    await post(1, SHOUT);
    expect(await found()).toHaveLength(1);
    expect((await world.reviewer.get(`reviews/${id}/findings`)).checks).toEqual([]);
    expect((await world.reviewer.review(id)).testRuns).toMatchObject([{ findings: 0 }]);
  });
});
