import { describe, expect, it } from 'vitest';
import { sharedServer } from '../../../testing/test-server.ts';

const world = sharedServer();
const objections = async (id) =>
  (await world.author.review(id)).blockers.filter(({ kind }) => kind === 'objection');

/** A review whose required reviewer has voted down, and been removed by its author. */
async function overruled() {
  const made = await world.newReview();
  const path = `reviews/${made.id}/participants`;
  await world.author.post(path, { participants: [{ id: 'reviewer', required: true }] });
  await world.reviewer.vote(made.id, 'down');
  expect(await objections(made.id)).toEqual([]);
  await world.author.call('DELETE', path, { participants: [{ id: 'reviewer' }] });
  expect(await objections(made.id)).toEqual([{ kind: 'objection', user: 'reviewer' }]);
  return made;
}

describe("a removed reviewer's objection", () => {
  it('holds the review back until they withdraw it', async () => {
    const { id } = await overruled();
    expect((await world.admin.move(id, 'approved')).text).toContain('reviewer has objected');
    await world.reviewer.vote(id, 'clear');
    expect((await world.admin.move(id, 'approved')).status).toBe(200);
  });

  it('is outdated by other files, but not by other words', async () => {
    const { id, tree } = await overruled();
    await tree.propose('Reworded', {}, '--amend');
    expect(await objections(id)).toHaveLength(1);
    await tree.propose('Mended', { 'file.txt': 'mended\n' });
    expect(await objections(id)).toEqual([]);
  });

  it('is dismissed by an administrator, with a reason that stays on record', async () => {
    const { id } = await overruled();
    const dismiss = (who, reason) =>
      who.send('POST', `reviews/${id}/dismiss`, { user: 'reviewer', reason });
    expect((await dismiss(world.author, 'Mine')).status).toBe(403);
    expect((await dismiss(world.admin, ' ')).status).toBe(400);
    await dismiss(world.admin, 'On leave');
    expect(await objections(id)).toEqual([]);
    expect((await world.author.get(`reviews/${id}/activity`)).activity[0].description).toBe(
      'On leave',
    );
    expect(JSON.stringify((await world.admin.get('audit')).entries[0])).toContain('On leave');
  });
});

describe("a colleague's push", () => {
  it("adds to the author's description, but does not replace it", async () => {
    const { id, depot } = await world.newReview();
    const tree = await world.reviewer.clone(depot);
    await tree.git('pull', 'origin', `refs/reviews/${id}/1`);
    await tree.amend('My words');
    await tree.push(`refs/reviews/${id}`);
    expect(await world.author.review(id)).toMatchObject({
      description: 'Shout two',
      versions: [{ user: 'author' }, { user: 'reviewer' }],
    });
  });
});

describe('a new branch that needs reviews', () => {
  it('starts from another such branch, and from a free one only by an administrator', async () => {
    const { depot, tree } = await world.newDepot();
    const strict = {
      name: 'Strict',
      shared: true,
      on_submit: { without_review: { rule: 'reject' } },
    };
    const [{ id: workflow }] = (await world.admin.post('workflows', strict)).workflows;
    const rule = (who, name, ...paths) =>
      who.post('projects', {
        name,
        workflow,
        members: ['author'],
        branches: [{ name, paths: paths.map((path) => `//${depot}/${path}...`) }],
      });
    await rule(world.admin, 'Releases', 'main/', 'rel/1/src/', 'rel/2/src/');
    expect((await tree.push('refs/heads/rel/1')).ok).toBe(true);

    await tree.commit('Unreviewed', { 'src/a': 'a\n' });
    await tree.push('refs/heads/free');
    await rule(world.author, 'Afterwards', 'free/');
    expect((await tree.push('refs/heads/rel/2')).stderr).toContain('ask an administrator');
    await tree.git('push', world.admin.remote(depot), 'HEAD:refs/heads/rel/2');
  });
});
