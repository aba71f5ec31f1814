import { describe, expect, it } from 'vitest';
import { sharedServer } from '../../testing/test-server.ts';

const world = sharedServer();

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
});
