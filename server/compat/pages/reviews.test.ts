import { describe, expect, it } from 'vitest';
import { sharedServer } from '../../testing/test-server.ts';

const world = sharedServer();

const get = (path: string, query = {}) =>
  world.reviewer.send('GET', `${path}?${new URLSearchParams(query)}`);

describe('GET /diff', () => {
  it('compares revisions, changes and shelves of a file', async () => {
    const { id, tree, file } = await world.newReview();
    const [{ change }] = (await world.author.review(id)).versions;
    await tree.commit('Indent', { 'file.txt': '  one\ntwo\nthree\n' });
    await tree.push('refs/heads/main');
    const [, , first] = (await world.author.get(`changes?path=${file}`)).changes;
    const diff = async (query) => (await get('/diff', query)).json.diff;

    expect(await diff({ left: `${file}@${first.id}`, right: `${file}@=${change}` })).toMatchObject({
      left: { text: 'one\ntwo\nthree\n' },
      right: { text: 'one\nTWO\nthree\n' },
      edits: [{ before: { start: 1, end: 2 } }],
    });
    const indented = { left: `${file}#1`, right: `${file}#head` };
    expect((await diff(indented)).edits).toHaveLength(1);
    expect((await diff({ ...indented, ignoreWs: 1 })).edits).toEqual([]);
    expect(await diff({ right: `${file}#2`, action: 'add' })).toMatchObject({ left: null });
  });

  it('counts revisions along first parents, and stops at maxDiffs', async () => {
    const { depot, tree } = await world.newDepot({ 'f.txt': 'a\nb\nc\n' });
    await tree.git('checkout', '-b', 'side');
    await tree.commit('Half', { 'f.txt': 'A\nb\nc\n' });
    await tree.commit('Whole', { 'f.txt': 'A\nb\nC\n' });
    await tree.git('checkout', 'main');
    await tree.git('merge', '--no-ff', '-m', 'Merge', 'side');
    await tree.push('refs/heads/main');
    const sides = { left: `//${depot}/main/f.txt#1`, right: `//${depot}/main/f.txt#2` };

    expect((await get('/diff', { ...sides, maxDiffs: 'unlimited' })).json).toMatchObject({
      diff: { right: { text: 'A\nb\nC\n' }, edits: [{}, {}] },
      isCut: false,
    });
    expect((await get('/diff', { ...sides, maxDiffs: 1 })).json).toMatchObject({
      diff: { edits: [{ before: { start: 0 } }] },
      isCut: true,
    });
    expect((await get('/diff', { ...sides, maxDiffs: 'some' })).status).toBe(400);
  });

  it('names what is missing, and refuses a review that has a newer version', async () => {
    const { id, file } = await world.newReview();
    const { updated } = await world.author.review(id);
    const query = { right: file, reviewId: id };

    expect((await get('/diff')).status).toBe(400);
    expect((await get('/diff', { right: `${file}#9` })).json.error).toBe(
      `${file} has no revision 9.`,
    );
    expect((await get('/diff', { ...query, reviewUpdated: updated })).status).toBe(200);
    expect(await get('/diff', { ...query, reviewUpdated: updated - 1 })).toMatchObject({
      status: 422,
      json: { error: 'This review is not up to date. Please refresh your browser.' },
    });
  });
});

describe('a page that is asked for as data', () => {
  it('lists the changes under a path, and tells of a bad range in a header', async () => {
    const { depot } = await world.newDepot({ 'a b/c.txt': 'c\n' });
    const path = `/changes/${depot}/main/a%20b`;

    expect((await get(path, { format: 'partial' })).json.changes).toMatchObject([{ depot }]);
    expect((await get(path, { format: 'partial', user: 'author' })).json.changes).toEqual([]);
    expect((await get('/changes', { format: 'json', max: 1 })).json.changes).toMatchObject([
      { depot },
    ]);
    const bad = await get(path, { format: 'partial', range: '@1,,' });
    expect([bad.status, bad.headers.get('X-Swarm-Range-Error')]).toEqual([
      400,
      'Range Syntax Error',
    ]);
  });

  it('gives reviews and a review, where a browser gets the app', async () => {
    const { id, depot } = await world.newReview();
    expect((await get('/reviews', { format: 'json', depot })).json).toMatchObject({
      reviews: [{ id, createDate: expect.stringMatching(/^\d{4}-.*Z$/), authorAvatar: null }],
      lastSeen: id,
      totalCount: 1,
      max: 50,
    });
    expect((await get(`/reviews/${id}`, { format: 'json' })).json.review.id).toBe(id);
    for (const path of ['/reviews', `/reviews/${id}`, `/changes/${depot}`]) {
      expect((await get(path)).text).toContain('<html>');
    }
  });
});

describe('POST /reviews/{id}/v{rev}/files/{path}', () => {
  it('marks a file read and unread, for oneself only', async () => {
    const { id, file } = await world.newReview();
    const mark = (fields, path = file.slice(2)) =>
      world.reviewer.send('POST', `/reviews/${id}/v1/files/${path}`, new URLSearchParams(fields));

    expect((await mark({ read: 1, user: 'reviewer' })).json).toMatchObject({
      isValid: true,
      readBy: { reviewer: { version: 1 } },
    });
    expect((await mark({ read: 0 }, encodeURIComponent(file))).json.readBy).toEqual({});
    expect((await mark({ read: 1 }, 'file.txt')).json.readBy).toHaveProperty('reviewer');
    expect((await mark({ read: 1, user: 'author' })).status).toBe(403);
    expect((await mark({ read: 1 }, 'no/such/file')).status).toBe(404);
  });
});

describe("a project's reviews", () => {
  it('are listed as data, and never those of another project', async () => {
    const [own, other] = [
      await world.newProject({ name: '🚀' }),
      await world.newProject({ name: '🐝' }),
    ];
    expect([own.project, other.project]).toEqual(['project', 'project-2']);
    const id = await own.tree.propose('Own', { 'a.txt': 'a\n' });
    await other.tree.propose('Other', { 'a.txt': 'a\n' });
    const list = (project, more = '') =>
      world.visitor.send('GET', `/projects/${project}/reviews?format=json${more}`);
    expect((await list(own.project, `&project=${other.project}`)).json).toMatchObject({
      reviews: [{ id }],
      totalCount: 1,
    });
    expect((await list('nothing')).status).toBe(404);
    expect(
      await world.admin.refusal('POST', 'projects', { name: '🚀', members: ['author'] }),
    ).toEqual({
      name: 'That name is taken.',
    });
  });
});
