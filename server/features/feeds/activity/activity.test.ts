import { describe, expect, it } from 'vitest';
import { sharedServer } from '../../../testing/test-server.ts';

const world = sharedServer();

async function story(query) {
  const { activity } = await world.admin.get(`activity?${query}`);
  return activity.reverse().map(({ user, action, target }) => `${user} ${action} ${target}`);
}

describe('activity', () => {
  it('tells each step of a review once, and a commit only as its change', async () => {
    const { tree, id, file } = await world.newReview();
    const { id: parent } = await world.reviewer.comment(id, 'Why?', { file, rightLine: 2 });
    await world.author.comment(id, 'Because', { comment: parent });
    await world.reviewer.move(id, 'needsRevision', 'Say so in the code');
    await tree.propose('Explain', { 'why.txt': 'Because\n' });
    await world.reviewer.post(`reviews/${id}/vote`, { vote: 'up' });
    await world.reviewer.move(id, 'approved:commit');

    const [change] = (await world.author.review(id)).commits;
    expect(await story(`stream=review-${id}`)).toEqual([
      `author requested review ${id} (revision 1)`,
      `reviewer commented on review ${id} (file.txt, line 2)`,
      `author replied to a comment on review ${id} (file.txt, line 2)`,
      `reviewer requested revisions to review ${id} (revision 1)`,
      `author updated files in review ${id} (revision 2)`,
      `reviewer voted up review ${id} (revision 2)`,
      `reviewer committed change ${change}`,
    ]);
    expect((await world.visitor.get('activity?max=1')).activity).toMatchObject([
      { type: 'change', behalfOf: 'author', preposition: 'into' },
    ]);
  });

  it('reaches the personal stream of those on the review, and the user stream of the actor', async () => {
    const { id } = await world.newReview();
    await world.reviewer.comment(id, 'Hello');
    const item = `reviewer commented on review ${id}`;
    expect(await story('stream=personal-author')).toContain(item);
    expect(await story('stream=user-reviewer')).toContain(item);
    expect(await story('stream=user-author')).not.toContain(item);
    expect(await story('stream=personal-admin')).not.toContain(item);
  });

  it("counts its topic's comments, and has a review's commit among the reviews", async () => {
    const { id, tree } = await world.newReview();
    const first = await world.reviewer.comment(id, 'One');
    await world.reviewer.comment(id, 'Two');
    await world.reviewer.post(`comments/${first.id}/archive`);
    await world.reviewer.move(id, 'approved:commit');
    const [change] = (await world.author.review(id)).commits;
    await world.author.post(`comments/changes/${change}`, { body: 'After' });
    await tree.commit('Unreviewed', { 'b.txt': 'b\n' });
    await tree.push('refs/heads/other');

    expect((await world.visitor.get('activity?type=review&max=2')).activity).toMatchObject([
      { action: 'committed', topic: `changes/${change}`, comments: [1, 0] },
      { action: 'requested', topic: `reviews/${id}`, comments: [1, 1] },
    ]);
  });

  it('has one item for a push of many commits', async () => {
    const { tree } = await world.newDepot();
    for (let n = 0; n < 21; n++) await tree.git('commit', '--allow-empty', '-m', `Step ${n}`);
    await tree.git('push');
    expect(await story('max=2')).toEqual([
      expect.stringMatching(/^admin committed change \d+$/),
      expect.stringMatching(/^author committed 21 changes, up to change \d+$/),
    ]);
  });
});
