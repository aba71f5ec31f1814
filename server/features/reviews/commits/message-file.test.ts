import { describe, expect, it } from 'vitest';
import { sharedServer } from '../../../testing/test-server.ts';

const world = sharedServer();
const file = '/COMMIT_MSG';

const messageOf = (id, query = '') => world.reviewer.get(`reviews/${id}/message${query}`);
const describeAs = (id, description) =>
  world.author.call('PUT', `reviews/${id}/description`, { description });
const comment = async (id, context, body = 'Reword this') =>
  (await world.reviewer.post(`reviews/${id}/comments`, { body, context: { file, ...context } }))
    .comments[0];
const positionsIn = async (id) =>
  (await world.reviewer.get(`reviews/${id}/comments`)).comments.map(({ position }) => position);

async function addCommit({ id, tree }, message, ...options) {
  await tree.commit(message, { 'more.txt': message });
  if (options.length > 0) await tree.git('commit', '--amend', '--no-edit', ...options);
  await tree.git('push', 'origin', `HEAD:refs/reviews/${id}`);
}

describe("a review's commit message", () => {
  it.each(['squash', 'merge', 'rebase'])(
    'is what Git logs after a commit by %s',
    async (strategy) => {
      const review = await world.newReview();
      const { id, tree } = review;
      const { depot } = await world.author.review(id);
      await addCommit(review, 'More\n\nTicket: 7', '--author=Guest <guest@example.org>');
      await describeAs(id, 'Better words');
      await world.admin.call('PUT', `depots/${depot}/rules`, {
        rules: [{ branch: 'main', strategy }],
      });
      const { text } = (await messageOf(id)).diff.right;

      const before = await tree.git('rev-parse', 'origin/main');
      await world.reviewer.post(`reviews/${id}/transitions`, { transition: 'approved:commit' });
      await tree.git('fetch', '-q');
      const log = await tree.git('log', '--format=%B%x00', `${before}..origin/main`);
      const parts = (whole, gap) =>
        whole
          .split(gap)
          .map((one) => one.trim())
          .filter(Boolean)
          .sort();
      expect(parts(text, '\n---\n')).toEqual(parts(log, '\0'));
      expect(text.includes('Co-authored-by: Guest')).toBe(strategy === 'squash');
    },
  );

  it('is compared with what the earlier version arrived with, and read for one commit', async () => {
    const review = await world.newReview();
    const { id, tree } = review;
    const first = (await messageOf(id)).diff.right.text;
    await describeAs(id, 'Second');
    await describeAs(id, 'Third');
    await addCommit(review, 'Of one commit');
    await describeAs(id, 'Fourth');

    expect((await messageOf(id, '?from=1&to=2')).diff).toMatchObject({
      left: { text: first },
      right: { text: 'Fourth\n' },
    });
    expect((await messageOf(id, '?to=1')).diff.right.text).toBe('Third\n');
    const commit = await tree.git('rev-parse', 'HEAD');
    expect((await messageOf(id, `?commit=${commit}`)).diff.right.text).toBe('Of one commit\n');
  });

  it('takes comments that follow their lines through an edit, also one made meanwhile', async () => {
    const { id } = await world.newReview();
    await describeAs(id, 'Title\n\nKept\nDropped');
    const { digest } = (await messageOf(id)).file;
    await comment(id, { rightLine: 3 });
    await comment(id, { rightLine: 4 });
    await describeAs(id, 'Title\n\nNew\nKept');
    await comment(id, { rightLine: 3, message: { digest, passage: ['Kept'] } });
    await comment(id, { rightLine: 4, message: { digest, passage: ['Dropped'] } });

    const both = [
      { file, rightLine: 4, outdated: false },
      { file, rightLine: null, outdated: true },
    ];
    expect(await positionsIn(id)).toMatchObject([...both, ...both]);
  });

  it('is no file of the review, and takes no suggestion', async () => {
    const { id } = await world.newReview();
    const suggested = await comment(id, { rightLine: 1 }, '```suggestion\nOther\n```');
    const apply = { comments: [suggested.id] };
    expect(await world.author.refusal('POST', `reviews/${id}/suggestions/apply`, apply)).toContain(
      'commit message',
    );

    const marked = await world.reviewer.post(`reviews/${id}/files/read`, {
      version: 1,
      path: file,
    });
    expect(marked.files[0].readBy.reviewer.digest).toBe((await messageOf(id)).file.digest);
    for (const list of ['files', 'files/readby']) {
      expect(JSON.stringify(await world.reviewer.get(`reviews/${id}/${list}`))).not.toContain(file);
    }
  });
});
