import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { GITEA_PASSWORD, startGitea } from '../../../../scripts/harness/gitea.ts';
import { Lifetime } from '../../../core/lifetime.ts';
import { lfsPath, objectOf } from '../../../testing/large-files.ts';
import { Person } from '../../../testing/person.ts';
import { sharedServer } from '../../../testing/test-server.ts';
import { numbered, WorkTree } from '../../../testing/work-tree.ts';

const world = sharedServer({ log_level: 'error', outbound: { allow: '127.0.0.1' } });
const lifetime = new Lifetime();
const REPOSITORY = 'repos/author/app';
const LINES = numbered(9);
let site = '';

async function post(user, path, body, method = 'POST') {
  const reply = await new Person(site, user, GITEA_PASSWORD).send(method, `/api/v1/${path}`, body);
  if (reply.status >= 300) throw new Error(`${path}: ${reply.status} ${reply.text}`);
  return reply.json;
}

// Gitea learns of a pushed branch a moment later.
const openPull = (user, pull) => vi.waitFor(() => post(user, `${REPOSITORY}/pulls`, pull), 20_000);

beforeAll(async () => {
  site = await startGitea(lifetime);
});
afterAll(() => lifetime.end());

it('imports a private repository from a real Gitea, with large files and what was said', async () => {
  await post('author', 'user/repos', { name: 'app', default_branch: 'main', private: true });
  await post('author', `${REPOSITORY}/collaborators/reviewer`, { permission: 'write' }, 'PUT');
  const label = await post('author', `${REPOSITORY}/labels`, { name: 'bug', color: '#ff0000' });
  const tree = await WorkTree.init('author');
  const remote = site.replace('//', `//author:${GITEA_PASSWORD}@`);
  await tree.git('remote', 'add', 'origin', `${remote}/author/app.git`);
  await tree.git('lfs', 'install', '--local');
  await tree.git('lfs', 'track', '*.bin');
  await tree.commit('Start', { 'file.txt': LINES, 'old.bin': 'on main' });
  await tree.git('push', 'origin', 'main');

  async function propose(branch, files) {
    await tree.git('checkout', '-b', branch, 'main');
    await tree.commit(branch, files);
    await tree.git('push', 'origin', branch);
    const pull = { head: branch, base: 'main', title: branch, labels: [label.id] };
    return `${REPOSITORY}/pulls/${(await openPull('author', pull)).number}`;
  }
  const merged = await propose('merged', { 'added.txt': 'a\n' });
  await post('reviewer', `${merged}/reviews`, { event: 'APPROVED', body: 'Good' });
  const merge = { Do: 'squash', delete_branch_after_merge: true };
  await expect.poll(() => post('author', `${merged}/merge`, merge).then(() => true)).toBe(true);

  const shouted = LINES.replace('line 5', 'LINE 5');
  const open = await propose('open', { 'file.txt': shouted });
  const path = 'file.txt';
  const comments = [
    { path, new_position: 5, body: 'Too loud' },
    { path, old_position: 5, body: 'Was fine' },
  ];
  await post('reviewer', `${open}/reviews`, { event: 'REQUEST_CHANGES', body: 'No', comments });
  const reply = [{ path, new_position: 5, body: 'Sorry' }];
  await post('author', `${open}/reviews`, { event: 'COMMENT', comments: reply });
  const head = await tree.commit('More', { [path]: `line 0\n${shouted}` });
  await tree.git('push', 'origin', 'open');
  await expect.poll(async () => (await post('author', open, undefined, 'GET')).head.sha).toBe(head);
  const later = [{ path, new_position: 6, body: 'Still loud' }];
  await post('reviewer', `${open}/reviews`, { event: 'COMMENT', comments: later });

  const closed = await propose('closed', { 'new.bin': 'only proposed' });
  await post('reviewer', `${REPOSITORY}/issues/3/comments`, { body: 'See #2' });
  await post('author', closed, { state: 'closed' }, 'PATCH');
  await tree.git('push', 'origin', ':closed');

  await post('reviewer', `${REPOSITORY}/forks`, {});
  await tree.git('checkout', '-b', 'forked', 'main');
  await tree.commit('Forked', { 'fork.bin': 'in a fork' });
  await tree.git(
    'push',
    `${site.replace('//', `//reviewer:${GITEA_PASSWORD}@`)}/reviewer/app.git`,
    'forked',
  );
  await openPull('reviewer', {
    head: 'reviewer:forked',
    base: 'main',
    title: 'Forked',
  });
  await post('reviewer', 'repos/reviewer/app/collaborators/author', { permission: 'read' }, 'PUT');

  const scopes = ['read:repository', 'read:issue', 'read:user'];
  const { sha1: token } = await post('author', 'users/author/tokens', { name: 'import', scopes });
  const { admin } = world;
  const input = { name: 'app', kind: 'gitea', url: `${site}/author/app.git` };
  expect((await admin.refusal('POST', 'imports', input)).url).toMatch(/only with a token/);
  await admin.post('imports', {
    ...input,
    token,
    accounts: { Author: 'author', reviewer: 'reviewer' },
  });
  await expect
    .poll(async () => (await admin.get('imports/app')).import, { timeout: 60_000 })
    .toMatchObject({ status: 'done', reviews: 4, omissions: [] });

  const reviews = [];
  for (const number of [1, 2, 3])
    reviews.push(await admin.review((await admin.get(`depots/app/pulls/${number}`)).review));
  expect(reviews).toMatchObject([
    { state: 'approved', pending: false, participantsData: { reviewer: { vote: { value: 1 } } } },
    {
      state: 'needsReview',
      labels: ['bug'],
      participantsData: { reviewer: { vote: { value: -1 } } },
    },
    { state: 'archived', author: 'author' },
  ]);
  const said = (await admin.get(`reviews/${reviews[1].id}/comments`)).comments;
  const byBody = Object.fromEntries(said.map((comment) => [comment.body, comment]));
  expect(byBody).toMatchObject({
    'Too loud': { user: 'reviewer', context: { version: 1, rightLine: 5 } },
    'Was fine': { context: { version: 1, leftLine: 5 } },
    Sorry: { user: 'author', context: { comment: byBody['Too loud'].id } },
    'Still loud': { context: { version: 2, rightLine: 6 } },
  });
  for (const content of ['on main', 'only proposed', 'in a fork']) {
    const { text } = await admin.send('GET', lfsPath('app', `objects/${objectOf(content).oid}`));
    expect(text).toBe(content);
  }
});
