import { describe, expect, it, vi } from 'vitest';
import { sharedServer } from '../../testing/test-server.ts';

const world = sharedServer();

async function envelope(person, method, path, body) {
  const { status, json, text } = await person.sendAsSwarm(method, `/api/v10/${path}`, body);
  expect(status, text).toBe(200);
  return json;
}

const get = async (path) => (await envelope(world.author, 'GET', path)).data;

describe("for Swarm's clients, v10 and v11", () => {
  it('keep only the fields that are asked for, as the Jenkins plug-in does', async () => {
    const { tree, project } = await world.newProject();
    const id = await tree.propose('Build me', { a: 'a\n' });
    const { changes } = await world.author.review(id);
    const open = `project=${project}&state[]=needsReview&state[]=needsRevision`;
    expect(await get(`reviews?max=10&fields=id,changes&${open}`)).toEqual({
      reviews: [{ id, changes }],
      totalCount: 1,
      lastSeen: id,
    });
    expect(await get(`reviews/${id}?fields=projects,commits`)).toEqual({
      reviews: [{ projects: { [project]: ['main'] }, commits: [] }],
    });
    expect((await get('projects?fields=members,owners')).projects).toEqual([
      { members: ['author'], owners: ['admin'] },
    ]);
  });

  it('add keys and messages, unless the caller prefers less', async () => {
    const settings = { defaults: { reviewers: ['reviewer'] }, retainDefaultReviewers: true };
    const { tree } = await world.newProject(settings);
    const id = await tree.propose('Use `x` <script> [y](javascript:y)', { a: 'a\n' });
    expect((await get(`reviews/${id}`)).reviews[0]['description-markdown']).toBe(
      '<p>Use <code>x</code> &lt;script&gt; [y](javascript:y)</p>\n',
    );
    expect(await world.author.review(id)).not.toHaveProperty('description-markdown');
    expect((await get('users/author')).users).toMatchObject([
      { password: null, update: expect.stringMatching(/^\d{4}\/\d\d\/\d\d [\d:]{8}$/) },
    ]);
    expect(await get(`reviews/${id}/activity`)).toMatchObject({
      totalCount: 1,
      activity: [{ link: ['review', { review: id }] }],
    });
    expect((await get('activity/review?followed=true&max=1')).activity).toMatchObject([
      { topic: `reviews/${id}` },
    ]);

    const participants = { users: { reviewer: [] } };
    const kept = await envelope(world.author, 'DELETE', `reviews/${id}/participants`, {
      participants,
    });
    expect(kept.messages).toHaveProperty('combinedReviewers');
    expect((await envelope(world.admin, 'DELETE', `reviews/${id}`)).messages).toMatchObject([
      { code: 'review-obliterated' },
    ]);
    const [workflow] = (await world.author.post('workflows', { name: 'Brief' })).workflows;
    expect(await envelope(world.author, 'DELETE', `workflows/${workflow.id}`)).toEqual({
      error: null,
      messages: [expect.any(String)],
      data: null,
    });
  });

  it('take test runs as CI servers send them', async () => {
    const { id } = await world.newReview();
    const definition = { name: 'Nightly', url: 'https://ci.example/' };
    const [{ id: test }] = (await world.admin.post('testdefinitions', definition)).testdefinitions;
    const uuid = crypto.randomUUID();
    const run = {
      change: id,
      version: '1',
      startTime: '1700000000123',
      status: 'running',
      messages: '',
    };
    const record = async (method, path, body) =>
      (await envelope(world.admin, method, `reviews/${id}/testruns/${path}`, body)).data
        .testruns[0];
    const made = await record('POST', test, { ...run, uuid });
    expect(made).toMatchObject({
      test: `${test}`,
      title: 'Nightly',
      startTime: 1_700_000_000,
      uuid,
    });
    expect((await get(`reviews/${id}`)).reviews[0].versions[0].testRuns).toEqual([made.id]);
    expect((await get(`reviews/${id}/testruns`)).testruns[0]).not.toHaveProperty('uuid');

    const whole = { ...run, test, status: 'pass', completedTime: 1_700_000_060_000 };
    expect(await record('PUT', made.id, whole)).toMatchObject({
      status: 'pass',
      completedTime: 1_700_000_060,
    });
    expect(
      await world.admin.refusal('PUT', `reviews/${id}/testruns/${made.id}`, { status: 'fail' }),
    ).toHaveProperty('startTime');
  });

  it("give a review's files with revisions, as hunks, and as a zip", async () => {
    const { depot, tree } = await world.newDepot({
      'a.txt': '0\n',
      'gone.txt': 'bye\n',
      'other.txt': 'o\n',
    });
    await tree.commit('Count', { 'a.txt': '1\n2\n3\n4\n5\n' });
    await tree.push('refs/heads/main');
    await tree.git('rm', 'gone.txt');
    const id = await tree.propose('Ends', { 'a.txt': 'one\n2\n3\n4\n5\n6\n' });
    const [edited, deleted] = (await get(`reviews/${id}/files`)).files;
    expect(edited).toMatchObject({ rev: '2', fileSize: '14' });
    expect(deleted).toMatchObject({ action: 'delete', rev: '1', fileSize: null });

    const diffOf = ({ depotFile, rev, diffTo }, query) => {
      const file = Buffer.from(depotFile).toString('base64url');
      return get(
        `files/${file}/diff?${new URLSearchParams({ from: `#${rev}`, to: diffTo, ...query })}`,
      );
    };
    expect(await diffOf(edited, { lines: 1, maxDiffs: 1 })).toEqual({
      diffs: ['@@ -1,2 +1,2 @@\n-1\n+one\n 2\n'],
      summary: { adds: 1, deletes: 0, updates: 1 },
      paging: { diffs: 1, offset: 1 },
    });
    expect((await diffOf(edited, { lines: 0, offset: 1 })).diffs).toEqual([
      '@@ -5,0 +6,1 @@\n+6\n',
    ]);
    expect((await diffOf(deleted)).diffs).toEqual(['@@ -1,1 +0,0 @@\n-bye\n']);

    const ask = () => world.author.send('GET', `reviews/${id}/archive`);
    expect(await ask()).toMatchObject({
      status: 201,
      json: { data: { archive: { progress: 0 } } },
    });
    await vi.waitUntil(async () => (await ask()).status === 200, { timeout: 20_000 });
    const { text: zip } = await ask();
    expect(zip).toContain(`${depot}/a.txt`);
    expect(zip).not.toContain('other.txt');
  });

  it('search names and paths, and say that contents are not searched', async () => {
    const { depot } = await world.newDepot({ 'docs/reviewing.md': 'Read\n' });
    await world.admin.post('groups', { name: 'previewers', users: ['author'] });
    await world.admin.post('groups', { name: 'all', subgroups: ['previewers'] });
    expect((await get('groups?ids[]=all&expand=true')).groups).toMatchObject([
      { users: ['author'] },
    ]);
    expect(await get('search?term=review&context=user,group,filePath')).toMatchObject({
      user: { results: [{ id: 'reviewer', name: 'Test Reviewer' }] },
      group: { results: [{ id: 'previewers' }] },
      filePath: {
        filesCount: 1,
        results: [
          { depotFile: `//${depot}/main/docs/reviewing.md`, rev: 1, fileSize: 5, action: 'add' },
        ],
      },
    });
    expect(
      (await get('search?term=review&context=group&starts_with_only=1')).group.results,
    ).toEqual([]);
    expect(await world.author.refusal('GET', 'search?term=a&context=jobs')).toMatch(/^422 context/);
  });

  it('archive a limited number of inactive reviews', async () => {
    const { id } = await world.newReview();
    const inactive = { notUpdatedSince: '2999-01-01', description: 'Old', max: 1 };
    expect(await world.admin.post('reviews/archiveInactive', inactive)).toMatchObject({
      archivedReviews: [{ id, state: 'archived' }],
      failedReviews: [],
    });
  });
});
