import { describe, expect, it } from 'vitest';
import { sharedServer } from '../../../testing/test-server.ts';

const world = sharedServer({ reviews: { disable_approve_when_tasks_open: true } });

/** A review with a comment by the reviewer, and ways to act on that comment. */
async function discussion(body = 'Why?') {
  const { id } = await world.newReview();
  const comment = await world.reviewer.comment(id, body);
  const send = (who, verb, fields, headers) =>
    who.send('POST', `comments/${comment.id}/${verb}`, fields, headers);
  const act = async (who, verb, fields) =>
    (await who.post(`comments/${comment.id}/${verb}`, fields)).comments[0];
  const all = async (query = '') =>
    (await world.visitor.get(`reviews/${id}/comments?${query}`)).comments;
  const story = async () =>
    (await world.visitor.get(`reviews/${id}/activity`)).activity
      .map(({ action }) => action)
      .reverse()
      .slice(2);
  return { id, comment, send, act, all, story };
}

describe('an edit', () => {
  it('is for the author alone, and clears likes and read marks', async () => {
    const { send, act, story } = await discussion();
    await act(world.author, 'like');
    expect(await act(world.author, 'read')).toMatchObject({
      likes: ['author'],
      readBy: ['author'],
    });
    expect((await send(world.admin, 'edit', { body: 'Mine' })).status).toBe(403);
    expect(await act(world.reviewer, 'edit', { body: 'Why not?' })).toMatchObject({
      body: 'Why not?',
      likes: [],
      readBy: [],
      edited: expect.any(Number),
    });
    expect(await story()).toEqual(['liked a comment on', 'edited a comment on']);
  });

  it('is refused if another got there first, but not for a like in between', async () => {
    const { send, act, all } = await discussion();
    await act(world.author, 'like');
    const replies = await Promise.all(
      ['One', 'Two'].map((body) => send(world.reviewer, 'edit', { body, edits: 0 })),
    );
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
    expect(await all()).toMatchObject(replies.find(({ json }) => json.data).json.data.comments);
  });
});

describe('a task', () => {
  it('moves only along its transitions, each of which is news', async () => {
    const { send, act, story } = await discussion();
    const move = (taskState) => act(world.author, 'edit', { taskState });
    expect((await move('open')).taskTransitions).toEqual({
      addressed: 'Task Addressed',
      comment: 'Not a Task',
    });
    expect((await send(world.author, 'edit', { taskState: 'verified' })).status).toBe(400);
    await move('addressed');
    expect(await move('verified:archive')).toMatchObject({
      taskState: 'verified',
      flags: ['closed'],
    });
    await move('open');
    expect((await move('addressed')).taskTransitions).not.toHaveProperty('verified:archive');
    expect((await story()).slice(0, 5)).toEqual([
      'opened an issue on',
      'addressed an issue on',
      'verified an issue on',
      'archived comment on',
      'reopened an issue on',
    ]);
  });

  it('tells the second of two who move it at once what became of it', async () => {
    const { send, act } = await discussion();
    await act(world.reviewer, 'edit', { taskState: 'open' });
    const replies = await Promise.all([
      send(world.author, 'edit', { taskState: 'addressed', fromTaskState: 'open' }),
      send(world.admin, 'edit', { taskState: 'comment', fromTaskState: 'open' }),
    ]);
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
    expect(replies.find(({ status }) => status === 409).text).toContain('it is now');
  });

  it('blocks approval while open and unarchived, where the setting says so', async () => {
    const { id, act, all } = await discussion();
    const moves = async () => Object.keys((await world.admin.review(id)).transitions);
    await act(world.reviewer, 'edit', { taskState: 'open' });
    expect(await moves()).toEqual(['needsRevision', 'rejected', 'archived']);
    expect((await world.admin.move(id, 'approved:commit')).text).toContain('an open task');

    await act(world.author, 'archive');
    expect(await moves()).toContain('approved');
    expect(await all('tasksOnly=true&ignoreArchived=true')).toEqual([]);
    await act(world.author, 'unarchive');
    expect(await moves()).not.toContain('approved');
    await act(world.author, 'edit', { taskState: 'addressed' });
    expect((await world.admin.move(id, 'approved')).status).toBe(200);
  });
});

describe('archiving', () => {
  it('takes replies along, is counted, and shuts out likes and read marks', async () => {
    const { id, comment, send, act, story } = await discussion();
    const reply = await world.author.comment(id, 'So', { comment: comment.id });
    await world.reviewer.comment(id, 'Ah', { comment: reply.id });
    await world.reviewer.comment(id, 'Another matter');
    await act(world.author, 'read');

    await act(world.author, 'archive');
    expect((await world.author.review(id)).comments).toEqual([1, 3]);
    expect((await send(world.author, 'like')).status).toBe(403);
    expect((await send(world.author, 'unread')).status).toBe(403);
    expect(await act(world.admin, 'unarchive')).toMatchObject({ flags: [], readBy: [] });
    expect((await world.author.review(id)).comments).toEqual([4, 0]);
    expect((await story()).slice(3)).toEqual(['archived comment on', 'unarchived comment on']);
  });
});

describe('marking a topic', () => {
  it("changes one's own marks on its unarchived comments", async () => {
    const { id, act, all } = await discussion();
    await act(world.author, 'archive');
    await world.reviewer.comment(id, 'Second');
    await world.admin.post(`reviews/${id}/comments/read`);
    await world.author.post(`comments/reviews/${id}/read`);
    expect((await all()).map(({ readBy }) => readBy)).toEqual([[], ['admin', 'author']]);
    await world.admin.post(`reviews/${id}/comments/unread`);
    expect((await all()).map(({ readBy }) => readBy)).toEqual([[], ['author']]);
  });
});

describe('a mention', () => {
  it("reaches that person's stream", async () => {
    const bystander = await world.admin.addUser('bystander');
    await discussion('Ask @Bystander, or @nobody.');
    expect((await bystander.get('activity?stream=personal-bystander')).activity).toHaveLength(1);
  });
});

describe('erasing', () => {
  async function collectionsHolding(text) {
    const holding = [];
    for (const collection of await world.app.database.native.collections()) {
      const stored = JSON.stringify(await collection.find().toArray());
      if (stored.includes(text)) holding.push(collection.collectionName);
    }
    return holding.sort();
  }

  it('by the author removes a comment, or empties it where it has replies', async () => {
    const { id, comment, all } = await discussion();
    const reply = await world.author.comment(id, 'So', { comment: comment.id });
    expect((await world.admin.send('DELETE', `comments/${comment.id}`)).status).toBe(403);
    await world.reviewer.call('DELETE', `comments/${comment.id}`);
    expect(await all()).toMatchObject([{ body: '', erased: 'deleted' }, { body: 'So' }]);
    await world.author.call('DELETE', `comments/${reply.id}`);
    expect(await all()).toHaveLength(1);
    expect((await world.author.review(id)).comments).toEqual([0, 0]);
  });

  it('by an administrator leaves no stored copy of any wording', async () => {
    const { send, act } = await discussion('The key is hunter-1');
    await send(world.reviewer, 'edit', { body: 'hunter-2' }, { 'Idempotency-Key': 'edit' });
    await act(world.author, 'like');
    expect(await collectionsHolding('hunter')).toEqual([
      'activity',
      'comments',
      'events',
      'requests',
      'searchEntries',
    ]);

    expect((await send(world.reviewer, 'redact')).status).toBe(403);
    expect(await act(world.admin, 'redact')).toMatchObject({ body: '', erased: 'redacted' });
    expect(await collectionsHolding('hunter')).toEqual([]);
    expect((await send(world.reviewer, 'edit', { body: 'Again' })).status).toBe(409);
  });

  it('reaches a comment that began as a draft', async () => {
    const { id } = await discussion();
    const path = `drafts/reviews/${id}`;
    await world.reviewer.send(
      'POST',
      path,
      { body: 'Use tr0ub4dor' },
      { 'Idempotency-Key': 'draft' },
    );
    const [comment] = (await world.reviewer.post(`${path}/publish`)).comments;
    await world.admin.post(`comments/${comment.id}/redact`);
    expect(await collectionsHolding('tr0ub4dor')).toEqual([]);
  });

  it('reaches a comment that was typed with a move', async () => {
    const { id, all } = await discussion();
    await world.reviewer.move(id, 'needsRevision', 'Use swordfish');
    await world.admin.post(`comments/${(await all())[1].id}/redact`);
    expect(await collectionsHolding('swordfish')).toEqual([]);
  });
});

describe('a resolved thread', () => {
  async function resolved() {
    const { id } = await world.newReview();
    const post = async (who, path, body) => (await who.post(path, body)).comments[0];
    const root = await post(world.reviewer, `reviews/${id}/comments`, {
      body: 'Fix it',
      taskState: 'open',
    });
    const reply = await post(world.reviewer, `comments/${root.id}`, { body: 'Please' });
    for (const taskState of ['addressed', 'verified:archive']) {
      await world.reviewer.post(`comments/${root.id}/edit`, { taskState });
    }
    return {
      root,
      reply,
      count: async () => (await world.author.review(id)).unresolvedThreads,
      comments: async () => (await world.author.get(`reviews/${id}/comments`)).comments,
    };
  }

  it('stays resolved after a reply, unless that asks to reopen it, which also marks it read', async () => {
    const { reply, count, comments } = await resolved();
    await world.author.post(`comments/${reply.id}`, { body: 'Noted' });
    expect(await count()).toBe(0);

    await world.author.post(`comments/${reply.id}`, { body: 'Not yet', reopen: true });
    expect(await count()).toBe(1);
    expect(await comments()).toMatchObject([
      { flags: [], taskState: 'open', readBy: ['author'] },
      { flags: [], readBy: ['author'] },
      { flags: [] },
      { flags: [] },
    ]);
  });

  it('is reopened in one step, though it is both verified and archived', async () => {
    const { root, count } = await resolved();
    const { comments } = await world.author.post(`comments/${root.id}/reopen`);
    expect(comments).toMatchObject([{ flags: [], taskState: 'open' }, { flags: [] }]);
    expect(await count()).toBe(1);
  });
});
