import { beforeAll, describe, expect, it } from 'vitest';
import { PASSWORD, Person } from '../../testing/person.ts';
import { sharedServer } from '../../testing/test-server.ts';

const world = sharedServer({ reviews: { allow_author_change: true } });

/** The reply to a call that must succeed. */
async function v9(person, method, path, body) {
  const { status, json, text } = await person.sendAsSwarm(method, `/api/v9/${path}`, body);
  expect(status, text).toBe(200);
  return json;
}

async function shelve(tree, name) {
  await tree.git('checkout', '--detach', 'origin/main');
  await tree.commit(`Add ${name}`, { [name]: 'x\n' });
  return (await tree.push('refs/shelve/main')).change;
}

beforeAll(() => world.admin.post('groups', { name: 'qa', users: ['reviewer'] }));

describe('v9', () => {
  it('gives a review without an envelope, with its participants as a map', async () => {
    const { id } = await world.newReview();
    await world.reviewer.post(`reviews/${id}/vote`, { vote: 'up' });
    const { json } = await world.visitor.send('GET', `/api/v9/reviews/${id}/`);

    expect(Object.keys(json)).toEqual(['review']);
    expect(json.review.participants).toEqual({
      author: [],
      reviewer: { vote: { value: 1, version: 1, isStale: false } },
    });
    expect(json.review).not.toHaveProperty('participantsData');
    const picked = await world.visitor.send('GET', `/api/v8/reviews/${id}?fields=state,author`);
    expect(picked.json).toEqual({ review: { author: 'author', state: 'needsReview' } });
  });

  it('takes a comment as a form with brackets, and lists it', async () => {
    const { id, file } = await world.newReview();
    const topic = `reviews/${id}`;
    const form = new URLSearchParams({
      topic,
      body: 'Why?',
      'context[file]': file,
      'context[rightLine]': '2',
      'context[leftLine]': '',
    });
    const { comment } = (await world.reviewer.send('POST', '/api/v9/comments', form)).json;
    await world.reviewer.send('POST', '/api/v9/comments', {
      topic,
      body: 'Task',
      taskState: 'open',
      context: [],
    });

    expect(comment.context).toMatchObject({ file, leftLine: null, rightLine: 2, name: 'file.txt' });
    const list = async (query) =>
      (await world.visitor.send('GET', `/api/v9/comments?topic=${topic}&${query}`)).json;
    expect(await list('max=1')).toEqual({ comments: [comment], lastSeen: comment.id });
    expect((await list('tasksOnly=true')).comments).toMatchObject([{ body: 'Task' }]);
    expect(await list('context[version]=2')).toEqual({ comments: [], lastSeen: null });
  });

  it('changes a comment, and marks a topic read', async () => {
    const { id } = await world.newReview();
    const comment = await world.reviewer.comment(id, 'Why?');
    const patch = (fields) =>
      world.reviewer.send('PATCH', `/api/v9/comments/${comment.id}`, fields);
    expect(
      (await patch({ body: 'How?', taskState: 'open', flags: ['closed'] })).json,
    ).toMatchObject({
      comment: { body: 'How?', taskState: 'open', flags: ['closed'] },
    });
    await patch({ flags: [] });
    const { json } = await world.author.send('POST', '/api/v9/comments/read', {
      topic: comment.topic,
    });
    expect(json).toMatchObject({ isValid: true, comment: { readBy: ['author'] } });
    expect((await world.author.get(`comments/${comment.id}`)).comments[0].readBy).toEqual([
      'author',
    ]);
  });

  it('fails with `error`, and with `details` for a bad field', async () => {
    expect((await world.visitor.send('GET', '/api/v9/reviews/9999')).json.error).toBe('Not Found');
    expect(
      (await world.author.send('POST', '/api/v9/comments', { topic: 'x' })).json,
    ).toMatchObject({
      error: 'Bad Request',
      isValid: false,
      details: { body: 'Is required.', topic: expect.stringContaining('reviews/12') },
    });
  });
});

describe('a v9 session', () => {
  it('is found after the version, which has no envelope anywhere', async () => {
    for (const path of ['/api/version', '/api/v9/version', '/api/v11/version/']) {
      expect((await world.visitor.send('GET', path)).json).toMatchObject({
        apiVersions: [9, 10, 11],
        year: '2022',
      });
    }
  });

  it('starts with a form or with basic authentication, and ends', async () => {
    expect(await v9(world.visitor, 'GET', 'session')).toMatchObject({
      isValid: false,
      user: false,
    });
    const wrong = await world.visitor.send('POST', '/api/v9/login', 'username=author&password=no');
    expect(wrong).toMatchObject({ status: 401, json: { isValid: false, error: 'Unauthorized' } });
    expect((await v9(world.admin, 'POST', 'session')).user).toMatchObject({
      User: 'admin',
      isSuper: true,
    });

    const form = new URLSearchParams({ username: 'author', password: PASSWORD, remember: '1' });
    const login = await world.visitor.send('POST', '/api/v9/login', form);
    const cookie = { Cookie: login.headers.get('set-cookie').split(';')[0] };
    const asBrowser = (method, path) =>
      world.visitor.send(method, `/api/v9/${path}`, undefined, cookie);
    expect((await asBrowser('GET', 'session')).json.user.User).toBe('author');
    expect((await asBrowser('GET', 'users/author/unfollowall')).status).toBe(403);
    await asBrowser('POST', 'logout');
    expect((await asBrowser('GET', 'session')).json.isValid).toBe(false);
  });

  it('is not started by a limited token, which still learns that it is good', async () => {
    const [{ token }] = (await world.author.post('tokens', { name: 'CI', readOnly: true })).tokens;
    const program = new Person(world.url, 'author', token);
    const { json, headers } = await program.send('POST', '/api/v9/login');
    expect(json).toMatchObject({ isValid: true, user: { User: 'author' } });
    expect(headers.get('set-cookie')).toBeNull();
    expect((await program.send('GET', '/api/v9/users/author/unfollowall')).status).toBe(403);
  });
});

describe('a v9 review', () => {
  it('is requested, edited, voted on, added to, committed, cleaned up and erased', async () => {
    const { tree } = await world.newDepot();
    const change = await shelve(tree, 'a');
    const request = {
      change: `${change}`,
      reviewerGroups: [{ name: 'qa', required: true, quorum: 1 }],
    };
    const { review } = await v9(world.author, 'POST', 'reviews/', request);
    const path = `reviews/${review.id}`;
    expect(review).toMatchObject({
      changes: [change],
      participants: { author: [] },
      reviewerGroups: { qa: { required: true, quorum: '1' } },
      versions: [{ change, testRuns: [] }],
    });
    for (const refused of [change, 99_999]) {
      expect((await world.author.send('POST', '/api/v9/reviews', { change: refused })).status).toBe(
        400,
      );
    }

    const moves = async (query) =>
      (await v9(world.author, 'GET', `${path}/transitions?${query}`)).transitions;
    expect(await moves('')).not.toHaveProperty('approved');
    expect(await moves('upVoters=admin,reviewer')).toHaveProperty('approved');

    const bad = await world.author.send(
      'PATCH',
      `/api/v9/${path}`,
      'description=Lost&author=nobody',
    );
    expect(bad.json.details).toEqual({ author: 'There is no user nobody.' });
    expect((await world.author.review(review.id)).description).toBe(review.description);
    await v9(world.author, 'PATCH', path, 'description=Better&requiredReviewers[]=reviewer');
    expect(
      (
        await v9(
          world.author,
          'POST',
          `${path}?_method=PATCH`,
          'reviewers=reviewer&reviewers=admin',
        )
      ).review,
    ).toMatchObject({
      description: 'Better',
      participants: { reviewer: { required: true }, admin: [] },
      reviewerGroups: review.reviewerGroups,
    });

    const more = await shelve(tree, 'b');
    const added = await v9(world.author, 'POST', `${path}/changes/`, `change=${more}&mode=append`);
    expect(added.review.complexity.files_modified).toBe(2);
    expect(
      (await v9(world.reviewer, 'POST', `${path}/vote`, 'vote[value]=up&vote[version]=2')).isValid,
    ).toBe(true);
    expect((await v9(world.admin, 'POST', `${path}/cleanup`)).incomplete).toHaveProperty(
      `${review.id}`,
    );

    const state = 'state=APPROVED&commit=True&description=Landed';
    const committed = await v9(world.author, 'PATCH', `${path}/state`, state);
    expect(committed.review).toMatchObject({ pending: false, commits: [committed.commit] });
    const { complete } = await v9(world.admin, 'POST', `${path}/cleanup`, 'reopen=True');
    expect(complete).toEqual([{ [review.id]: expect.arrayContaining([change, more]) }]);
    expect((await world.author.get(`changes/${more}`)).changes[0].cleanedUp).toBe(true);

    expect(await v9(world.author, 'POST', `${path}/obliterate`)).toMatchObject({
      isValid: false,
      code: 403,
    });
    expect(await v9(world.admin, 'POST', `${path}/obliterate`)).toMatchObject({
      isValid: true,
      code: 200,
    });
    expect((await world.author.send('GET', `/api/v9/${path}`)).status).toBe(404);
  });

  it('is found by each filter, in each way of writing a list, and archived when inactive', async () => {
    const { id: plain } = await world.newReview();
    const { id: busy } = await world.newReview();
    const [{ change }] = (await world.author.review(plain)).versions;
    await world.reviewer.vote(busy);
    await world.admin.post(`reviews/${busy}/testruns`, { test: 'unit', status: 'pass' });
    const both = `ids[]=${plain}&ids%5B%5D=${busy}`;
    const found = {
      [both]: [busy, plain],
      [`ids[0]=${plain}`]: [plain],
      [`ids=${plain}&ids=${busy}&max=1&after=${busy}`]: [plain],
      [`change[]=${change}`]: [plain],
      [`${both}&hasReviewers=0`]: [plain],
      [`${both}&passesTests=True`]: [busy],
      [`${both}&passesTests=false`]: [],
      [`${both}&participants=author&state=NEEDSREVIEW`]: [busy, plain],
      [`${both}&hasVoted=up`]: [busy],
      [`${both}&notUpdatedSince=2001-01-01`]: [],
    };
    for (const [query, ids] of Object.entries(found)) {
      const { reviews } = await v9(world.reviewer, 'GET', `reviews?fields=id&${query}`);
      expect(reviews, query).toEqual(ids.map((id) => ({ id })));
    }
    expect(await v9(world.visitor, 'GET', 'reviews?max=1&fields=comments,unknown')).toEqual({
      lastSeen: busy,
      reviews: [{ comments: [0, 0] }],
      totalCount: null,
    });
    const { reviews } = await v9(world.reviewer, 'GET', 'dashboards/action');
    expect(reviews.find(({ id }) => id === busy)).toMatchObject({
      roles: ['reviewer'],
      participants: { author: [] },
    });

    const { tree } = await world.newProject();
    const guarded = await tree.propose('Not for outsiders to close', { a: 'a\n' });
    const archived = await v9(
      world.reviewer,
      'POST',
      'reviews/archive/',
      'notUpdatedSince=2999-01-01&description=Old',
    );
    expect(archived.archivedReviews).toContainEqual(
      expect.objectContaining({ id: plain, state: 'archived' }),
    );
    expect(archived.failedReviews).toEqual([
      { review: guarded, error: expect.stringContaining('only its author') },
    ]);
  });
});

describe('v9 activity', () => {
  it("takes a program's report, and gives it back in its own words", async () => {
    const { id } = await world.newReview();
    await world.reviewer.comment(id, 'Hm');
    const report = {
      type: 'build',
      user: 'reviewer',
      action: 'deployed',
      target: 'staging',
      description: '**Up** <b>',
      topic: `reviews/${id}`,
      streams: ['nightly'],
      link: 'https://ci.example/7',
    };
    const { activity } = await v9(world.reviewer, 'POST', 'activity', report);
    expect(activity).toMatchObject({
      ...report,
      streams: expect.arrayContaining(['nightly', `review-${id}`]),
      url: report.link,
      comments: [1, 0],
      userFullName: 'Test Reviewer',
      date: expect.stringMatching(/T[\d:]{8}\+00:00$/),
    });
    const listed = async (query) => (await v9(world.visitor, 'GET', `activity/?${query}`)).activity;
    expect(await listed('type=build')).toEqual([activity]);
    expect(await listed('stream=nightly&disableHtml=false&fields=description')).toEqual([
      { description: '<p><strong>Up</strong> &lt;b&gt;</p>\n' },
    ]);
    expect(await listed(`stream=review-${id}&type=review`)).toMatchObject([
      { action: 'requested', link: ['review', { review: id, version: 1 }] },
    ]);

    const statusWith = async (more) =>
      (await world.reviewer.send('POST', '/api/v9/activity', { ...report, ...more })).status;
    expect(await statusWith({ user: 'author' })).toBe(403);
    expect(await statusWith({ link: 'javascript:alert(1)' })).toBe(400);
    expect(await statusWith({ change: (await world.newReview()).id })).toBe(400);
  });
});

describe('v9 teams', () => {
  it('have groups in the words of Perforce, and users in a bare list', async () => {
    const form = 'Group=ops&Users=author&Subgroups[]=qa&config[emailFlags][reviews]=True';
    expect((await v9(world.admin, 'POST', 'groups', form)).group).toMatchObject({
      Group: 'ops',
      Users: ['author'],
      Subgroups: ['qa'],
      config: { name: 'ops', emailFlags: { reviews: '1', commits: '0' } },
    });
    const { group } = await v9(world.admin, 'PATCH', 'groups/ops', 'config[description]=On call');
    expect(group).toMatchObject({ Users: ['author'], config: { description: 'On call' } });
    expect(await v9(world.admin, 'PATCH', 'groups/ops', group)).toEqual({ group });
    expect(await v9(world.visitor, 'GET', 'groups?after=ops&fields=Group')).toEqual({
      groups: [{ Group: 'qa' }],
      lastSeen: 'qa',
    });

    expect(await v9(world.visitor, 'GET', 'users?group=ops&fields=User')).toEqual([
      { User: 'author' },
      { User: 'reviewer' },
    ]);
    expect(await v9(world.author, 'GET', 'users?users=reviewer,nobody')).toMatchObject([
      { Email: 'reviewer@example.com', Type: 'standard', Password: null },
    ]);
    expect((await world.author.send('GET', '/api/v9/users?fields=Name')).status).toBe(400);
    expect(await v9(world.admin, 'DELETE', 'groups/ops')).toEqual({ id: 'ops' });
  });

  it('have projects and workflows, which judge a change', async () => {
    const { depot, tree } = await world.newDepot();
    const rules = 'name=Gate&on_submit[without_review][rule]=reject&counted_votes=members';
    const { workflow } = await v9(world.author, 'POST', 'workflows', rules);
    expect(workflow).not.toHaveProperty('tests');
    const patch = { on_submit: { with_review: { rule: 'strict' } } };
    expect(
      (await v9(world.author, 'PATCH', `workflows/${workflow.id}`, patch)).workflow,
    ).toMatchObject({
      name: 'Gate',
      counted_votes: { rule: 'members' },
      on_submit: { with_review: { rule: 'strict' }, without_review: { rule: 'reject' } },
    });

    const reviewers = { users: { reviewer: [] }, groups: { qa: { required: '1' } } };
    const branches = [{ name: 'Main', paths: [`//${depot}/main/...`] }];
    const fields = {
      name: 'Jam',
      members: ['author', 'reviewer'],
      workflow: workflow.id,
      branches,
      defaults: { reviewers },
    };
    const { project } = await v9(world.author, 'POST', 'projects', fields);
    expect(project).toMatchObject({
      id: 'jam',
      defaults: { reviewers },
      branches: [{ defaults: { reviewers: [] } }],
    });
    expect((await v9(world.author, 'PATCH', 'projects/jam', project)).project).toEqual({
      ...project,
      revision: 2,
    });
    expect(await v9(world.visitor, 'GET', `projects?workflow=${workflow.id}&fields=id`)).toEqual({
      projects: [{ id: 'jam' }],
      totalCount: 1,
    });

    const change = await shelve(tree, 'a');
    const about = async (path) => v9(world.author, 'GET', `changes/${change}/${path}`);
    expect((await about('affectsprojects')).change).toEqual({
      id: `${change}`,
      projects: { jam: ['main'] },
    });
    expect((await about('defaultreviewers')).change.defaultReviewers).toEqual(reviewers);
    expect(await about('check?type=enforced')).toMatchObject({
      isValid: false,
      status: 'NO_REVIEW',
    });
    expect(await about('check?type=shelve')).toEqual({ isValid: true, status: 'OK', messages: [] });
    const { review } = await v9(world.author, 'POST', 'reviews', { change });
    expect((await about('check?type=enforced')).status).toBe('NO_APPROVED_REVIEW');
    const other = await shelve(tree, 'b');
    await v9(world.author, 'POST', `reviews/${review.id}/changes`, { change: other });
    await world.reviewer.move(review.id, 'approved');
    expect((await about('check?type=enforced')).status).toBe('OK');
    expect((await about('check?type=strict')).status).toBe('NOT_SAME_CONTENT');
    await v9(
      world.author,
      'PATCH',
      `workflows/${workflow.id}`,
      'end_rules[update][rule]=no_revision',
    );
    await world.reviewer.move(review.id, 'archived');
    expect((await about('check?type=shelve')).status).toBe('NO_REVISION');
    expect(await world.author.send('GET', '/api/v9/changes/99999/check?type=strict')).toMatchObject(
      {
        status: 404,
        json: { status: 'BAD_CHANGE', error: 'Not Found' },
      },
    );

    expect(await v9(world.author, 'DELETE', 'projects/jam')).toEqual({ id: 'jam' });
    expect((await v9(world.author, 'DELETE', `workflows/${workflow.id}`)).isValid).toBe(true);
  });

  it('name the field of which a form brings only the keys', async () => {
    const form = 'name=Lost&members=author&tests=enabled&tests=url';
    expect((await world.author.send('POST', '/api/v9/projects', form)).json.details).toHaveProperty(
      'tests',
    );
  });
});
