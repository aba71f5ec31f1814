import { describe, expect, it } from 'vitest';
import { sharedServer } from '../../testing/test-server.ts';

const world = sharedServer();

describe("a review's opening", () => {
  it('holds what the page would ask for', async () => {
    const { depot, tree } = await world.newDepot({ 'a.txt': 'one\n' });
    const id = await tree.propose('Work', { 'a.txt': 'two\n' });
    await world.admin.comment(id, 'Why?');
    const { reviewer } = world;

    const { opening } = await reviewer.get(`reviews/${id}/opening`);
    const { subscribe, socket } = await reviewer.connect();
    expect(Object.keys(opening.rooms)).toHaveLength(3);
    for (const [room, state] of Object.entries(opening.rooms)) {
      expect(state).toEqual((await subscribe(room)).snapshot);
    }
    socket.close();
    expect(opening.listing).toEqual(await reviewer.get(`reviews/${id}/files`));
    const [{ query, diff }] = opening.diffs;
    expect({ diff }).toEqual(
      await reviewer.get(`depots/${depot}/diff?${new URLSearchParams(query)}`),
    );
    expect(opening.users.map((user) => user.id)).toEqual(['admin', 'author', 'reviewer']);
  });

  it('names its own projects and jobs, which would move the header if they came later', async () => {
    await world.newProject();
    const { project, tree } = await world.newProject();
    const id = await tree.propose('Work', { 'file.txt': 'changed\n' });
    const [{ id: job }] = (await world.author.post('jobs', { fields: { Description: 'Broken' } }))
      .jobs;
    const { jobs } = await world.author.call('PUT', `changes/${id}/jobs/${job}`);

    const { opening } = await world.reviewer.get(`reviews/${id}/opening`);
    expect(jobs).toHaveLength(1);
    expect(opening).toMatchObject({ projects: [{ id: project }], jobs });
  });

  it('has the diffs of one screen, without large files', async () => {
    const { tree } = await world.newDepot();
    const id = await tree.propose('Add', {
      'b/late.txt': 'late\n',
      'c.txt': `${'wide'.repeat(60_000)}\n`,
      'd.txt': 'line\n'.repeat(70),
    });
    const { opening } = await world.visitor.get(`reviews/${id}/opening`);
    expect(opening.diffs.map(({ diff }) => diff.right.size)).toEqual([350]);
  });
});
