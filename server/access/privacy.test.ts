// The ways out that the table of rights does not reach: live events, Git, feeds and documents.
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { edit } from '../testing/editing.ts';
import { sharedServer } from '../testing/test-server.ts';

const world = sharedServer();
const SECRET = 'hushhush';

beforeAll(async () => {
  world.outsider = await world.admin.addUser('outsider', 'admin');
});

async function privateReview() {
  const made = await world.newProject({ private: true, members: ['author', 'reviewer'] });
  return { ...made, id: await made.tree.propose(SECRET, { 'file.txt': `${SECRET}\n` }) };
}

async function listen(person, rooms) {
  const window = await person.connect();
  onTestFinished(() => window.socket.close());
  for (const room of rooms) expect((await window.subscribe(room)).ok).toBe(true);
  return window;
}

describe("a private project's review", () => {
  it('sends nothing to the rooms, feeds and counters of outsiders', async () => {
    const rooms = ['reviews', 'dashboard', 'edits', 'turns:outsider', 'stream:global'];
    const streams = ['user-author', 'personal-outsider'];
    await world.outsider.post('followers/user/author');
    const window = await listen(world.outsider, [
      ...rooms,
      ...streams.map((one) => `stream:${one}`),
    ]);
    const counted = (await world.outsider.get('reviews')).totalCount;

    const { id, depot, project } = await privateReview();
    await world.author.comment(id, `${SECRET} @outsider`);
    await world.author.post('edits', { path: `//${depot}/main/file.txt`, review: id });
    expect((await world.outsider.get('reviews')).totalCount).toBe(counted);

    // Events keep their order, so once this one is in, all before it are too.
    await world.newReview();
    await expect.poll(() => window.ofType('review.added')).toHaveLength(1);
    const feeds = ['/activity/rss', '/activity/streams/rss?stream=user-author'];
    const texts = await Promise.all(feeds.map((path) => world.outsider.send('GET', path)));
    const seen = JSON.stringify([window.events, texts]);
    for (const word of [SECRET, project, `"review":${id},`]) expect(seen).not.toContain(word);
    expect((await world.reviewer.send('GET', feeds[0])).text).toContain(SECRET);
  });

  it('is fetched and pushed to only by insiders, and its depot is said to be exposed', async () => {
    const { id, depot, project } = await privateReview();
    const ref = `refs/reviews/${id}/1`;
    expect((await (await world.reviewer.clone(depot)).attempt('fetch', 'origin', ref)).ok).toBe(
      true,
    );

    const tree = await world.outsider.clone(depot);
    expect(await tree.git('ls-remote', 'origin')).not.toContain('refs/reviews');
    expect((await tree.attempt('fetch', 'origin', ref)).ok).toBe(false);
    await tree.commit('Meddle', { 'b.txt': 'b\n' });
    expect((await tree.push(`refs/reviews/${id}`)).stderr).toContain(`no review ${id}`);

    const exposure = `projects/${project}/exposure`;
    expect(await world.admin.get(exposure)).toEqual({ depots: [depot] });
    await world.admin.call('PUT', `depots/${depot}/access`, { readers: ['author'], writers: [] });
    expect(await world.admin.get(exposure)).toEqual({ depots: [] });
  });

  it('closes the rooms and documents of someone who is taken out', async () => {
    const { id, depot, project } = await privateReview();
    const window = await listen(world.reviewer, [`review:${id}`, `stream:project-${project}`]);
    const { typist } = await edit(world.reviewer, `//${depot}/main/file.txt`, id);

    await world.admin.call('PATCH', `projects/${project}`, { members: ['author'] });
    await world.author.comment(id, 'Now that they are gone');
    await expect.poll(() => window.evictions).toHaveLength(2);
    await expect.poll(() => typist.provider.wsconnected).toBe(false);
    expect(window.ofType('comment.added')).toEqual([]);
  });

  it('is not the turn of anyone outside it', async () => {
    const { id, project } = await privateReview();
    const turns = async () => (await world.author.review(id)).turns.map(({ user }) => user);
    await world.author.comment(id, '@reviewer @outsider @admin');
    expect(await turns()).toEqual(['reviewer', 'admin']);
    await world.admin.call('PATCH', `projects/${project}`, { members: ['author'] });
    await expect.poll(turns, { timeout: 20_000 }).toEqual(['admin']);
  });

  it('takes along what was said on its pending changes, also when it is erased', async () => {
    const { tree } = await world.newProject({ private: true });
    await tree.commit('Shelved', { 'a.txt': 'a\n' });
    const { change } = await tree.push('refs/shelve/main');
    await world.author.post(`comments/changes/${change}`, { body: 'whisper' });
    await world.author.post('reviews', { change });

    const { id } = await privateReview();
    const [{ change: shelf }] = (await world.author.review(id)).versions;
    await world.author.post(`comments/changes/${shelf}`, { body: 'whisper' });
    await world.admin.call('DELETE', `reviews/${id}`);

    const paths = ['activity', 'search?q=whisper', '/api/v9/comments', '/api/v9/activity'];
    for (const path of paths) {
      const { status, text } = await world.outsider.sendAsSwarm('GET', path);
      expect(status, path).toBe(200);
      expect(text, path).not.toContain('whisper');
    }
    expect((await world.author.send('GET', '/api/v9/comments')).text).toContain('whisper');
  });

  it("is out of reach of Swarm's filters, and takes along what programs report on it", async () => {
    const { id, depot, project } = await privateReview();
    const [{ change }] = (await world.author.review(id)).versions;
    const report = { type: 'build', user: 'author', action: 'built', target: SECRET };
    const about = [{ change }, { topic: `reviews/${id}` }, { streams: [`project-${project}`] }];
    for (const subject of about) {
      const reply = await world.author.send('POST', '/api/v9/activity', { ...report, ...subject });
      expect(reply.status, reply.text).toBe(200);
    }
    const paths = [
      `/api/v8/reviews?ids[]=${id}`,
      `/api/v9/reviews?change[]=${change}`,
      `/api/v9/reviews?project[]=${project}`,
      `/api/v9/activity?change=${change}`,
      '/api/v9/activity?type=build',
      '/api/v10/activity/build',
      `/api/v10/search?term=${depot}&context=project`,
      `/projects?format=json&keywords=${depot}`,
    ];
    const told = new RegExp(`${SECRET}|${project}|"totalCount":[1-9]`);
    for (const path of paths) {
      expect((await world.reviewer.sendAsSwarm('GET', path)).text, path).toMatch(told);
      expect((await world.outsider.sendAsSwarm('GET', path)).text, path).not.toMatch(told);
    }

    const tree = await world.outsider.clone(depot);
    await tree.commit('From outside', { 'b.txt': 'b\n' });
    const { change: own } = await tree.push('refs/shelve/main');
    await world.admin.call('PATCH', `projects/${project}`, {
      defaults: { reviewers: ['reviewer'] },
    });
    for (const call of ['affectsprojects', 'defaultreviewers']) {
      const path = `/api/v9/changes/${own}/${call}`;
      const inside = new RegExp(`${project}|"reviewer"`);
      expect((await world.author.send('GET', path)).text).toMatch(inside);
      expect((await world.outsider.send('GET', path)).text).not.toMatch(inside);
    }
  });

  it('keeps the news of a comment on its commit in the project', async () => {
    const { id, project } = await privateReview();
    await world.reviewer.move(id, 'approved:commit');
    const [commit] = (await world.author.review(id)).commits;
    await world.author.post(`comments/changes/${commit}`, { body: 'afterthought' });
    const { activity } = await world.author.get(`activity?stream=project-${project}`);
    expect(activity[0].description).toBe('afterthought');
    expect((await world.outsider.send('GET', '/activity/rss')).text).not.toContain('afterthought');
  });

  it('does not name the project that has released it', async () => {
    const { id, project } = await privateReview();
    await world.admin.post(`projects/${project}/release`, { review: id });
    const { activity } = await world.outsider.get(`reviews/${id}/activity`);
    expect(activity[0].streams).toEqual([`review-${id}`, 'user-author']);
    const seen = await world.visitor.review(id);
    expect(JSON.stringify([seen, activity])).not.toContain(project);
    expect([seen.exposesPrivate, (await world.author.review(id)).exposesPrivate]).toEqual([
      false,
      true,
    ]);
  });

  it('stays private after its project is deleted, whatever is pushed to it', async () => {
    const { id, tree, project } = await privateReview();
    await world.admin.call('DELETE', `projects/${project}`);
    await tree.amend(SECRET, { 'file.txt': 'again\n' });
    expect((await tree.push(`refs/reviews/${id}`)).stderr).not.toContain('private');
    await world.author.post(`reviews/${id}/refreshProjects`);
    expect(await world.outsider.refusal('GET', `reviews/${id}`)).toMatch(/^404/);
  });

  it('is seen by an author from outside, who is told that it is private', async () => {
    const { tree, depot, project } = await world.newProject({
      private: true,
      members: ['reviewer'],
    });
    await tree.commit('From outside', { 'file.txt': 'first\n' });
    const { stderr, review: id } = await tree.push('refs/for/main');
    expect(stderr).toContain('It has work of a private project');
    const listed = await world.author.get(`reviews?depot=${depot}`);
    expect(listed).toMatchObject({ totalCount: 1, reviews: [{ id }] });
    expect(JSON.stringify(await world.author.review(id))).not.toContain(project);
    expect(await world.outsider.refusal('GET', `reviews/${id}`)).toMatch(/^404/);
  });

  it('follows its branch without a word to an outsider who pushes there', async () => {
    const { depot, tree } = await privateReview();
    await tree.commit('On a branch', { 'b.txt': 'b\n' });
    await tree.push('refs/heads/topic');
    const request = { base: 'main', head: 'topic', description: SECRET };
    const [{ id }] = (await world.author.post(`depots/${depot}/reviews`, request)).reviews;

    const other = await world.outsider.clone(depot);
    await other.git('checkout', 'topic');
    await other.commit('Join in', { 'c.txt': 'c\n' });
    // The link is the one that a branch without a review gets.
    const { stderr } = await other.push('refs/heads/topic');
    expect(stderr.replace('To start a review of topic', '')).not.toMatch(/review/i);
    expect((await world.author.review(id)).versions).toHaveLength(2);
  });
});

describe('a restricted depot', () => {
  it('is cloned by its readers, and pushed to by its writers', async () => {
    const { depot, tree } = await world.newDepot();
    const stranger = await world.admin.addUser('stranger');
    const window = await listen(stranger, [`files:${depot}`]);
    const access = { readers: ['reviewer'], writers: ['author'] };
    await world.admin.call('PUT', `depots/${depot}/access`, access);

    await expect.poll(() => window.evictions).toHaveLength(1);
    for (const person of [world.visitor, stranger])
      await expect(person.clone(depot)).rejects.toThrow();
    const copy = await world.reviewer.clone(depot);
    await copy.commit('Mine', { 'a.txt': 'a\n' });
    expect((await copy.push('refs/for/main')).ok).toBe(false);
    expect(await tree.propose('Theirs', { 'a.txt': 'a\n' })).toBeGreaterThan(0);
  });
});
