import { describe, expect, it } from 'vitest';
import { sharedServer } from '../../../testing/test-server.ts';
import { numbered } from '../../../testing/work-tree.ts';

const world = sharedServer();

describe('a comment on a line', () => {
  it('remembers its code, joins its writer to the review, and is counted', async () => {
    const { id, file } = await world.newReview();
    const comment = await world.reviewer.comment(id, 'Why?\r\nReally.', { file, rightLine: 3 });

    expect(comment).toMatchObject({
      topic: `reviews/${id}`,
      user: 'reviewer',
      body: 'Why?\nReally.',
      context: {
        version: 1,
        leftLine: 3,
        rightLine: 3,
        content: [' one', '-two', '+TWO', ' three'],
      },
    });
    expect(await world.author.review(id)).toMatchObject({
      participants: ['author', 'reviewer'],
      comments: [1, 0],
      unresolvedThreads: 1,
    });
  });

  it('passes its place on to replies, down to the depth limit', async () => {
    const { id, file } = await world.newReview();
    let parent = await world.reviewer.comment(id, 'Why?', { file, leftLine: 2 });
    for (let depth = 1; depth <= 4; depth++) {
      const [reply] = (await world.author.post(`comments/${parent.id}`, { body: 'So' })).comments;
      expect(reply.context).toMatchObject({
        comment: parent.id,
        file,
        leftLine: 2,
        rightLine: null,
      });
      parent = reply;
    }
    expect((await world.author.send('POST', `comments/${parent.id}`, { body: 'So' })).status).toBe(
      400,
    );
  });

  it('is refused for a file, line, version or parent that does not exist', async () => {
    const { id, file } = await world.newReview();
    const contexts = [
      { file: `${file}x` },
      { file, rightLine: 4 },
      { version: 2 },
      { comment: 9999 },
    ];
    for (const context of contexts) {
      const reply = await world.reviewer.send('POST', `reviews/${id}/comments`, {
        body: 'x',
        context,
      });
      expect(reply.status, JSON.stringify(context)).toBe(404);
    }
  });
});

describe('a comment on an older version', () => {
  const reviewed = numbered(20).replace('line 10\n', 'ten\n');

  async function commented(context = { rightLine: 10 }) {
    const { depot, tree } = await world.newDepot({ 'a.txt': numbered(20) });
    const id = await tree.propose('Ten', { 'a.txt': reviewed });
    await world.reviewer.comment(id, 'Hm', { file: `//${depot}/main/a.txt`, ...context });
    const position = async (query = '') =>
      (await world.visitor.get(`reviews/${id}/comments${query}`)).comments[0].position;
    return { depot, tree, id, position };
  }

  it('moves down when lines are inserted above it', async () => {
    const { tree, position } = await commented();
    await tree.propose('Insert', { 'a.txt': `new\nnew\n${reviewed}` });
    expect(await position()).toMatchObject({ leftLine: null, rightLine: 12, outdated: false });
    expect(await position('?version=1')).toMatchObject({ rightLine: 10 });
  });

  it('follows a block that moved, unless the block now stands twice', async () => {
    const { tree, position } = await commented();
    const lines = reviewed.split(/(?<=\n)/);
    const block = lines.splice(5, 5).join('');
    await tree.propose('Move', { 'a.txt': lines.join('') + block });
    expect(await position()).toMatchObject({ rightLine: 20, outdated: false });
    await tree.propose('Copy', { 'a.txt': lines.join('') + block + block });
    expect(await position()).toMatchObject({ outdated: true });
  });

  it('follows its file through a rename', async () => {
    const { depot, tree, position } = await commented();
    await tree.propose('Rename', { 'a.txt': null, 'b.txt': reviewed });
    expect(await position()).toMatchObject({ file: `//${depot}/main/b.txt`, rightLine: 10 });
  });

  it('is outdated while its line is rewritten, and current again when it is restored', async () => {
    const { tree, position } = await commented();
    await tree.propose('Rewrite', { 'a.txt': reviewed.replace('ten', 'TEN') });
    expect(await position()).toMatchObject({ rightLine: null, outdated: true });
    await tree.propose('Restore', { 'a.txt': reviewed });
    expect(await position()).toMatchObject({ rightLine: 10, outdated: false });
  });

  it('stays readable after its file is deleted', async () => {
    const { tree, position } = await commented();
    await tree.propose('Delete', { 'a.txt': null });
    expect(await position()).toMatchObject({ outdated: true });
  });

  it('on a removed line follows the base through a rebase', async () => {
    const { depot, tree, id, position } = await commented({ leftLine: 10 });
    const other = await world.reviewer.clone(depot);
    await other.commit('Above', { 'a.txt': `above\n${numbered(20)}` });
    await other.git('push');
    await tree.git('pull', '--rebase');
    await tree.push(`refs/reviews/${id}`);
    expect(await position()).toMatchObject({ leftLine: 11, rightLine: null, outdated: false });
  });
});

describe('posting a comment', () => {
  it('twice with one key stores it once, even at the same moment', async () => {
    const { id } = await world.newReview();
    const post = (body) =>
      world.reviewer.send('POST', `reviews/${id}/comments`, { body }, { 'Idempotency-Key': 'k' });
    const replies = await Promise.all([post('Once'), post('Once'), post('Once')]);

    expect(new Set(replies.map(({ json }) => json.data.comments[0].id)).size).toBe(1);
    expect((await world.visitor.get(`reviews/${id}/comments`)).totalCount).toBe(1);
    expect((await post('Something else')).status).toBe(409);
  });

  it('from many people at once loses none, and pages hold each once', async () => {
    const { id } = await world.newReview();
    const people = [world.author, world.reviewer, world.admin];
    await Promise.all(Array.from({ length: 30 }, (_, n) => people[n % 3].comment(id, `${n}`)));

    expect((await world.author.review(id)).comments).toEqual([30, 0]);
    const first = await world.visitor.get(`comments/reviews/${id}?max=20`);
    const second = await world.visitor.get(`comments/reviews/${id}?after=${first.lastSeen}`);
    expect(new Set([...first.comments, ...second.comments].map(({ body }) => body)).size).toBe(30);
  });

  it('past the size limit names the limit', async () => {
    const { id } = await world.newReview();
    await world.reviewer.comment(id, 'x'.repeat(256 * 1024));
    const body = 'é'.repeat(129 * 1024);
    const reply = await world.reviewer.send('POST', `reviews/${id}/comments`, { body });
    expect(reply.json).toMatchObject({
      error: 400,
      messages: { body: { invalid: expect.stringContaining('256 KB') } },
    });
  });
});
