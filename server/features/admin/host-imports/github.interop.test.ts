import { afterAll, beforeAll, expect, it } from 'vitest';
import { emptyDatabaseUrl } from '../../../testing/databases.ts';
import { pointerTo } from '../../../testing/large-files.ts';
import { PASSWORD, Person } from '../../../testing/person.ts';
import { scratchFolder } from '../../../testing/scratch.ts';
import { GITHUB_TOKEN, startGitHub } from '../../../testing/services/github.ts';
import { startTestServer } from '../../../testing/test-server.ts';

const [config, data] = [
  { mongo_url: emptyDatabaseUrl(), log_level: 'error', outbound: { allow: '127.0.0.1' } },
  scratchFolder(),
];
const HUNK = '@@ -1,3 +1,3 @@\n one\n-two';
let [server, host, open] = [null, null, null];

const input = (more = {}) => ({
  name: 'app',
  kind: 'github',
  url: host.url,
  token: GITHUB_TOKEN,
  ...more,
});
const report = async () => (await server.admin.get('imports/app')).import;
const finished = () => expect.poll(report).toMatchObject({ status: 'done' });

async function reviewOf(number) {
  const { review } = await server.admin.get(`depots/app/pulls/${number}`);
  const { comments } = await server.admin.get(`reviews/${review}/comments`);
  return { ...(await server.admin.review(review)), said: comments.sort((a, b) => a.id - b.id) };
}

beforeAll(async () => {
  [server, host] = await Promise.all([startTestServer(config, data), startGitHub()]);
  await server.admin.addUser('kim');
  const { tree } = host;

  await tree.git('checkout', '-b', 'added');
  await tree.commit('Add', { 'added.txt': 'a\n' });
  const merged = await host.open({ branch: 'added', title: 'Add a file', user: 'octo' });
  merged.review({ user: 'kim', state: 'APPROVED', body: 'Good' });
  await tree.git('checkout', 'main');
  const squashed = await tree.commit('Add a file (#1)', { 'added.txt': 'a\n' });
  await tree.push('refs/heads/main');
  const merged_at = '2025-02-01T00:00:00Z';
  Object.assign(merged.pull, { state: 'closed', merged_at, merge_commit_sha: squashed });

  await tree.git('checkout', '-b', 'dropped');
  await tree.commit('Drop', { 'file.txt': null });
  await host.open({ branch: 'dropped', title: 'Drop it', user: null, state: 'closed' });

  await tree.git('checkout', '-b', 'shout', 'main');
  const first = await tree.commit('Shout', { 'file.txt': 'one\nTWO\nthree\n' });
  const labels = [host.label('bug')];
  open = await host.open({
    branch: 'shout',
    title: 'Shout',
    body: 'After #1\r\n@kim',
    user: 'octo',
    labels,
  });
  const onTwo = { path: 'file.txt', original_line: 2, diff_hunk: `${HUNK}\n+TWO`, side: 'RIGHT' };
  const { id } = open.onLine({ ...onTwo, user: 'kim', body: 'Too loud', isResolved: true });
  open.onLine({ ...onTwo, user: 'octo', body: 'Sorry', in_reply_to_id: id });
  open.onLine({ ...onTwo, user: 'kim', body: 'Was fine', side: 'LEFT', diff_hunk: HUNK });
  open.onLine({ ...onTwo, user: 'kim', body: 'Lost', original_commit_id: 'a'.repeat(40) });
  open.review({ user: 'kim', state: 'CHANGES_REQUESTED', body: '', commit_id: first });
  await tree.commit('Count from zero', { 'file.txt': 'zero\none\nTWO\nthree\n' });
  await open.update();
  await tree.push('refs/heads/shout');
  open.review({ user: 'passerby', state: 'APPROVED', body: '', author_association: 'NONE' });
  open.comment({ user: 'passerby', body: 'Hello @kim' });
});
afterAll(async () => {
  await server.stop();
  host.close();
});

it('names what is wrong with a token, a repository or a host, and makes nothing', async () => {
  const refusal = async (more) =>
    JSON.stringify(await server.admin.refusal('POST', 'imports', input(more)));
  expect(await refusal({ token: 'wrong' })).toMatch(/"token":.*does not accept the token/);
  expect(await refusal({ url: `${host.url}s` })).toMatch(/has no repository at/);
  host.intercept = (request) => request.socket.destroy();
  expect(await refusal()).toMatch(/cannot be asked/);
  expect((await server.admin.get('depots')).depots).toEqual([]);
});

it('waits for the rate limit, and goes on after a restart in the middle of a pull request', async () => {
  const times = [];
  let isHung = false;
  host.intercept = ({ url }, response) => {
    if (url.includes('pulls/2/reviews') && times.push(Date.now()) === 1)
      return response.writeHead(429, { 'Retry-After': 2 }).end();
    isHung = url.includes('pulls/3/comments');
    return isHung;
  };
  await server.admin.post('imports', input());
  await expect.poll(() => isHung).toBe(true);
  expect(times[1] - times[0]).toBeGreaterThanOrEqual(1000);

  await server.stop();
  host.intercept = null;
  server = await startTestServer(config, data);
  await finished();
  expect(await report()).toMatchObject({
    reviews: 3,
    comments: 6,
    omissions: [{ pull: 3, text: expect.stringMatching(/One thread is on code that is gone/) }],
  });
});

it('has the states, versions, votes and labels', async () => {
  const [merged, closed, opened] = [await reviewOf(1), await reviewOf(2), await reviewOf(3)];
  expect(merged).toMatchObject({ author: 'octo', state: 'approved', pending: false });
  expect(merged.participantsData.kim.vote).toMatchObject({ value: 1, version: 1 });
  expect(closed).toMatchObject({ author: 'ghost', state: 'archived' });
  expect(opened).toMatchObject({ state: 'needsReview', labels: ['bug'] });
  expect(opened.description).toMatch(/^Shout\n\nAfter #1\n@kim/);
  expect(opened.versions).toHaveLength(2);
  expect(opened.participantsData.kim.vote).toMatchObject({ value: -1, version: 1 });
  expect(opened.participantsData.passerby.vote).toBeFalsy();
  expect(await server.admin.get('depots/app/pulls/9')).toEqual({
    review: null,
    url: `${host.url}/issues/9`,
  });
});

it('has the threads on their lines, and has told nobody', async () => {
  const { said } = await reviewOf(3);
  expect(said).toMatchObject([
    { user: 'kim', flags: ['closed'], context: { version: 1, rightLine: 2 } },
    { user: 'octo', body: 'Sorry', context: { comment: said[0].id } },
    { flags: [], context: { version: 1, leftLine: 2 } },
    { body: expect.stringMatching(/file.txt:2.*\+TWO.*Lost/s) },
    { user: 'passerby', body: 'Hello @kim' },
  ]);
  const { tables } = server.app.database;
  expect((await server.admin.get('activity')).activity).toEqual([]);
  expect(await tables.inbox.count({ user: 'kim' })).toBe(0);
  expect(await tables.tasks.count({ type: 'host.import' })).toBe(0);
});

it('catches up, and keeps what was changed here', async () => {
  const { id } = await reviewOf(3);
  await server.admin.call('PUT', `reviews/${id}/labels`, { labels: ['bug', 'ours'] });
  await host.tree.commit('Calm down', { 'file.txt': 'zero\none\nTwo\nthree\n' });
  await open.update({ labels: [host.label('ready')] });
  open.review({ user: 'kim', state: 'APPROVED', body: 'Better' });

  await server.admin.post('imports', input());
  await finished();
  const review = await reviewOf(3);
  expect(await report()).toMatchObject({ reviews: 3, comments: 7 });
  expect(review.labels.toSorted()).toEqual(['ours', 'ready']);
  expect(review.participantsData.kim.vote).toMatchObject({ value: 1, version: 3 });
});

it('gives an imported account to whoever is invited to it, who then updates and commits', async () => {
  const invitation = { email: 'octo@example.com', account: 'octo' };
  const { link } = await server.admin.post('invitations', invitation);
  const token = new URL(link).pathname.split('/').at(-1);
  const body = { token, User: 'octo', Password: PASSWORD };
  expect(await server.visitor.post('invitations/accept', body)).toEqual({ user: 'octo' });
  expect(
    await server.admin.refusal('POST', 'invitations', { ...invitation, email: 'x@example.com' }),
  ).toEqual({ account: 'octo is in use.' });

  const { id } = await reviewOf(3);
  const [octo, kim] = ['octo', 'kim'].map((name) => new Person(server.url, name));
  await host.tree.commit('Whisper', { 'file.txt': 'zero\none\ntwo\nthree\n' });
  await host.tree.git('push', octo.remote('app'), 'shout');
  await expect.poll(async () => (await octo.review(id)).versions.length).toBe(4);
  await kim.vote(id);
  expect((await kim.move(id, 'approved:commit')).status).toBe(200);
  expect(await (await octo.clone('app')).git('show', 'HEAD:file.txt')).toBe(
    'zero\none\ntwo\nthree',
  );
});

it('follows a new target and a rebase of several commits, and commits no lost large file', async () => {
  const { tree } = host;
  await tree.git('checkout', '-b', 'lower', 'main');
  await tree.commit('One', { 'one.txt': '1\n' });
  const base = await tree.commit('Two', { 'two.txt': '2\n' });
  const lower = await host.open({ branch: 'lower', title: 'Lower', user: 'octo' });
  await tree.push('refs/heads/lower');
  await tree.git('checkout', '-b', 'upper');
  await tree.commit('Large', { 'large.bin': pointerTo('lost') });
  const upper = await host.open({ branch: 'upper', title: 'Upper', user: 'octo' });
  upper.pull.base = { ...upper.pull.base, ref: 'lower', sha: base };
  const again = { name: 'again' };
  const imported = async () => {
    await server.admin.post('imports', input(again));
    await expect
      .poll(async () => (await server.admin.get('imports/again')).import.status)
      .toBe('done');
  };
  await imported();

  await tree.git('checkout', 'main');
  await tree.commit('Meanwhile', { 'other.txt': 'o\n' });
  await tree.git('cherry-pick', 'lower~1', 'lower');
  await tree.push('refs/heads/main');
  const merged = {
    state: 'closed',
    merged_at: '2025-03-01T00:00:00Z',
    updated_at: '2025-03-01T00:00:00Z',
  };
  Object.assign(lower.pull, merged, { merge_commit_sha: await tree.git('rev-parse', 'HEAD') });
  upper.pull.base.ref = 'main';
  await imported();

  const idOf = async (number) => (await server.admin.get(`depots/again/pulls/${number}`)).review;
  const { files } = await server.admin.get(`reviews/${await idOf(4)}/files?to=2`);
  expect(files.map(({ depotFile }) => depotFile)).toEqual([
    '//again/main/one.txt',
    '//again/main/two.txt',
  ]);
  expect(await server.admin.review(await idOf(5))).toMatchObject({ branch: 'main' });
  const missing = /objects are missing for large.bin/;
  expect((await server.admin.get('imports/again')).import.omissions).toContainEqual({
    pull: 5,
    text: expect.stringMatching(missing),
  });
  const kim = new Person(server.url, 'kim');
  await kim.vote(await idOf(5));
  expect((await kim.move(await idOf(5), 'approved:commit')).text).toMatch(missing);
});
