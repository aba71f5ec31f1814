import { describe, expect, it } from 'vitest';
import { sharedServer } from '../../testing/test-server.ts';

const world = sharedServer({ reviews: { allow_author_change: true } });

describe("the calls of Swarm's pages", () => {
  it('add, change and list comments', async () => {
    const { id, file } = await world.newReview();
    const post = async (path, fields) =>
      (await world.reviewer.send('POST', path, new URLSearchParams(fields))).json;
    const context = JSON.stringify({ file, leftLine: null, rightLine: 2 });
    const added = await post('/comments/add', { topic: `reviews/${id}`, body: 'Why?', context });
    expect(added).toMatchObject({ isValid: true, comments: [{ context: { file, rightLine: 2 } }] });

    const edit = { body: 'How?', attachments: '', renderComments: 'true' };
    expect((await post(`/comments/edit/${added.comment.id}`, edit)).comments).toMatchObject([
      { body: 'How?' },
    ]);
    const path = `/comment/edit/${added.comment.id}`;
    expect((await post(path, { taskState: 'open' })).taskTransitions).toHaveProperty('addressed');
    expect((await post(path, { addLike: 'reviewer' })).comment.likes).toEqual(['reviewer']);
    expect((await post(path, { addLike: 'admin' })).isValid).toBe(false);
    expect((await post(path, { _method: 'PATCH', addReadBy: 'reviewer' })).comment.readBy).toEqual([
      'reviewer',
    ]);

    const query = 'format=json&tasksOnly=true&ignoreArchived=true&user=reviewer&taskStates[]=open';
    const tasks = async () =>
      (await world.visitor.send('GET', `/comments/reviews/${id}?${query}`)).json.comments;
    expect(await tasks()).toMatchObject([
      { userFullName: 'Test Reviewer', url: expect.stringContaining(`/reviews/${id}#`) },
    ]);
    await post(path, { addFlags: 'closed' });
    expect(await tasks()).toEqual([]);
  });

  it('vote and commit', async () => {
    const { tree, id } = await world.newReview();
    const post = (path, fields) =>
      world.reviewer.send('POST', `/reviews/${id}/${path}`, new URLSearchParams(fields));

    expect((await post('vote/down', { user: 'admin' })).status).toBe(403);
    expect((await post('vote/up', { user: 'reviewer', version: '1' })).json).toMatchObject({
      isValid: true,
      review: { upVotes: ['reviewer'] },
    });
    const committed = await post('transition', { state: 'approved:commit', description: 'Done' });
    expect(committed.json.review).toMatchObject({ state: 'approved', pending: false });
    await tree.git('fetch');
    expect(await tree.git('log', '-1', '--format=%s', 'origin/main')).toBe('Done');
  });

  it('request a review, add to it, and change who takes part', async () => {
    const { tree } = await world.newDepot();
    const shelve = async (name) => {
      await tree.git('checkout', '--detach', 'origin/main');
      await tree.commit(`Add ${name}`, { [name]: 'x\n' });
      return (await tree.push('refs/shelve/main')).change;
    };
    const post = async (person, path, form) => (await person.send('POST', path, form)).json;
    const { id } = await post(world.author, '/reviews/add', `change=${await shelve('a')}`);
    const page = `/reviews/${id}`;
    const added = `change=${await shelve('b')}&id=${id}&mode=append&path=&user=author`;
    expect(await post(world.author, '/reviews/add', added)).toEqual({ isValid: true, id });
    expect((await world.author.get(`reviews/${id}/files`)).files).toHaveLength(2);

    const dataAfter = async (...call) => (await post(...call)).review.participantsData;
    expect(await dataAfter(world.reviewer, page, 'join=reviewer')).toHaveProperty('reviewer');
    expect((await post(world.reviewer, page, 'join=admin')).isValid).toBe(false);
    const own = `${page}/reviewers/reviewer`;
    const flags = 'required=true&notificationsDisabled=true';
    expect((await dataAfter(world.reviewer, `${own}?_method=PATCH`, flags)).reviewer).toEqual({
      required: true,
      notificationsDisabled: true,
    });
    expect(await dataAfter(world.reviewer, `${own}?_method=DELETE`)).toEqual({ author: [] });

    await world.admin.post('groups', { name: 'qa', users: ['reviewer'] });
    const staff = 'reviewers[]=reviewer&reviewers[]=swarm-group-qa&requiredReviewers[]=admin';
    const quorum = 'requiredReviewers[]=swarm-group-qa&reviewerQuorum[swarm-group-qa]=1';
    expect(await dataAfter(world.author, `${page}/reviewers`, `${staff}&${quorum}`)).toEqual({
      author: [],
      reviewer: [],
      admin: { required: true },
      'swarm-group-qa': { required: '1' },
    });
    const reworded = await post(world.author, page, 'description=New&updateOriginalChangelist=0');
    expect(reworded.review.description).toBe('New');
    expect((await post(world.author, `${page}/author`, 'user=admin')).review.author).toBe('admin');
  });

  it('list, follow and delete projects and groups', async () => {
    const get = async (path) => (await world.author.send('GET', path)).json;
    const post = async (path, form) => (await world.admin.send('POST', path, form)).json;
    const { project } = await world.newProject();
    const { project: next } = await world.newProject();
    expect(
      (await get(`/projects?format=json&fields[]=id&maximum=1&after=${project}`)).projects,
    ).toEqual([{ id: next }]);
    expect((await get(`/projects/${project}/changes?format=partial&max=50`)).changes).toMatchObject(
      [{ description: expect.stringContaining('Start') }],
    );
    expect((await post(`/follow/project/${project}`)).followers).toEqual(['admin']);
    expect((await post(`/unfollow/project/${project}`)).followers).toEqual([]);
    expect(await post(`/projects/delete/${project}`)).toMatchObject({ isValid: true });
    expect(await world.admin.refusal('GET', `projects/${project}`)).toMatch(/^404/);

    await world.admin.post('groups', { name: 'hive a', users: ['reviewer'] });
    await world.admin.post('groups', { name: 'hive b', owners: ['author'] });
    const sorted = '/groups?format=json&keywords=hive&sort=-isInGroup,name&max=1';
    expect(await get(sorted)).toMatchObject({
      groups: [{ Group: 'hive-b', name: 'hive b', isInGroup: true, ownerAvatars: [null] }],
      lastSeen: 'hive-b',
    });
    expect((await get(`${sorted}&after=hive-b`)).lastSeen).toBe('hive-a');
    await post('/groups/delete/hive-b');
    expect((await get('/groups?keywords=hive&fields=Group')).groups).toEqual([{ Group: 'hive-a' }]);

    expect(await post('/validate/emailAddress', 'emailAddress=a@b.example')).toEqual({
      valid: true,
    });
    expect(await post('/validate/emailAddress', 'emailAddress=a')).toEqual({ valid: false });
  });
});
