import { describe, expect, it } from 'vitest';
import { contextFor, SYSTEM } from '../../../core/context.ts';
import { sharedServer } from '../../../testing/test-server.ts';
import { testedEdit } from '../../../testing/tested-edit.ts';
import { sweepTrials } from './cleanup.ts';

const world = sharedServer({ outbound: { allow: '127.0.0.1' } });

const type = (id, old, text) =>
  world.author.post(`edits/${id}/text`, { path: 'file.txt', old, new: text });
const runsOf = async (id) => (await world.author.get(`edits/${id}/tests`)).runs;
/** Git sends no credentials for a listing unless it is told to. */
function trialRefs(tree, { headers } = world.author) {
  const header = `http.extraHeader=Authorization: ${headers.Authorization}`;
  return tree.git('-c', header, 'ls-remote', 'origin', '*unsaved-*');
}

describe('tests on unsaved text', () => {
  it('give the runner that text, take findings, and count for nothing', async () => {
    const { author, visitor } = world;
    const { id, review, tree, runner } = await testedEdit(world);
    await (await runner.callFor(review)).fail();
    const before = await author.review(review);
    await type(id, 'TWO', 'fixed');
    await author.post(`edits/${id}/tests`);
    expect(await author.refusal('POST', `edits/${id}/tests`)).toContain('already running');

    const call = await runner.callFor(0);
    expect(call).toMatchObject({ review: '0', version: '0', change: '0' });
    await tree.git('fetch', 'origin', call.ref);
    expect(await tree.git('show', `${call.commit}:file.txt`)).toContain('fixed');
    const findings = [
      { file: 'file.txt', line: 2, message: 'Odd' },
      { file: 'other.txt', message: 'Old' },
    ];
    expect(await visitor.post(call.findings, { findings })).toEqual({ stored: 1, skipped: 1 });
    const failure = '<failure message="No">at /w/file.txt:3</failure>';
    const junit = `<testsuite><testcase name="adds">${failure}</testcase></testsuite>`;
    for (const _again of [1, 2]) await visitor.post(call.findings, junit);
    await call.pass();
    expect(await runsOf(id)).toMatchObject([
      {
        status: 'pass',
        messages: ['adds: No'],
        findings: [{ path: 'file.txt', line: 2 }, { line: 3 }],
      },
    ]);

    const asRealRun = call.update.replace('/trials/', '/testruns/');
    expect((await visitor.send('POST', asRealRun, { status: 'pass' })).status).toBe(401);
    expect(await author.review(review)).toEqual(before);

    // The saved version has the very tree that passed, and is tested all the same.
    await author.post(`edits/${id}/save`, { action: 'shelve', comment: 'Fixed' });
    expect(await runner.callFor(review, 2)).toMatchObject({ version: '2' });
    expect((await author.review(review)).testRuns).toMatchObject([{ status: 'running' }]);
    expect((await world.admin.move(review, 'approved')).status).not.toBe(200);

    await sweepTrials(contextFor(world.app, SYSTEM));
    expect(await trialRefs(tree)).toBe('');
    expect(await runsOf(id)).toEqual([]);
  });

  it('replace the earlier run, and are as private as their review', async () => {
    const { author, admin, reviewer } = world;
    const { id, review, depot, tree, runner } = await testedEdit(world, { private: true });
    await author.post(`edits/${id}/tests`);
    const first = await runner.callFor(0);
    await type(id, 'TWO', 'hush');
    await author.post(`edits/${id}/tests`);
    const { ref, commit } = await runner.callFor(0, 2);
    expect((await world.visitor.send('POST', first.update, { status: 'pass' })).status).toBe(401);
    expect(await trialRefs(tree)).toBe(`${commit}\t${ref}`);
    await tree.git('fetch', 'origin', ref);

    const outside = await reviewer.clone(depot);
    expect(await trialRefs(outside, reviewer)).toBe('');
    expect((await outside.attempt('fetch', 'origin', commit)).ok).toBe(false);

    await admin.call('DELETE', `reviews/${review}`);
    expect(await trialRefs(tree)).toBe('');
    await sweepTrials(contextFor(world.app, SYSTEM));
    expect(await world.app.database.tables.trialRuns.count({ review })).toBe(0);
  });
});
