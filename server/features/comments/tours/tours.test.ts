import { beforeAll, describe, expect, it } from 'vitest';
import { sharedServer } from '../../../testing/test-server.ts';

const world = sharedServer();

describe('a tour', () => {
  const scene = {};
  const notes = async () => (await world.reviewer.get(scene.path)).steps.map(({ text }) => text);
  const put = (body, query = '') => world.author.send('PUT', scene.path + query, body);

  beforeAll(async () => {
    const { admin, author } = world;
    scene.tree = await admin.addDepotFor(author, 'toured', { 'a.txt': 'one\nold\nthree\n' });
    scene.id = await scene.tree.propose('Count', { 'a.txt': 'one\ntwo\nthree\nfour\nfive\n' });
    scene.path = `reviews/${scene.id}/tour`;
  });

  it('follows its code into a later version, and can be sent back as it was read', async () => {
    const { author, reviewer } = world;
    const file = '//toured/main/a.txt';
    expect(await reviewer.get(scene.path)).toEqual({ steps: [], revision: 0 });
    await author.call('PUT', scene.path, {
      steps: [
        { file: 'a.txt', startLine: 4, line: 5, text: 'New' },
        { file, line: 2, text: 'Replaced' },
        { file, line: 2, side: 'left', text: 'Gone' },
      ],
    });
    await scene.tree.amend('Count', { 'a.txt': 'zero\none\nTWO!\nthree\nfour\nfive\n' });
    await scene.tree.push(`refs/reviews/${scene.id}`);

    const read = await reviewer.get(scene.path);
    expect(read.steps).toMatchObject([
      {
        file,
        line: 5,
        version: 1,
        position: { file, startLine: 5, rightLine: 6, outdated: false },
      },
      { text: 'Replaced', position: { file, rightLine: null, outdated: true } },
      { side: 'left', position: { leftLine: 2, outdated: false } },
    ]);
    expect((await reviewer.get(`${scene.path}?version=1`)).steps[1].position.rightLine).toBe(2);

    const withoutIds = ({ steps }) => steps.map(({ id, ...step }) => step);
    expect(withoutIds(await author.call('PUT', scene.path, read))).toEqual(withoutIds(read));
    expect((await put(read)).status).toBe(409);
  });

  it('refuses a stop at lines that are not there, and then stores nothing', async () => {
    const before = await notes();
    const statusOf = async (step, query) =>
      (await put({ steps: [{ file: 'a.txt', line: 1, text: '', ...step }] }, query)).status;
    expect(await statusOf({ line: 99 })).toBe(404);
    expect(await statusOf({ file: 'b.txt' })).toBe(404);
    expect(await statusOf({ startLine: 3 })).toBe(400);
    expect(await statusOf({ version: 1 }, '?version=9')).toBe(404);
    expect(await notes()).toEqual(before);
  });

  it("keeps everyone's text when two people edit at once", async () => {
    const { author, admin } = world;
    const stop = (text) => ({ steps: [{ file: 'a.txt', line: 1, text }] });
    const [{ id }] = (await author.call('PUT', scene.path, stop('First'))).steps;
    const step = `${scene.path}/steps/${id}`;
    const reword = (person, text) =>
      person.send('PATCH', step, { note: { previous: 'First', text } });

    await Promise.all([
      author.post(`${scene.path}/steps`, stop('Mine')),
      admin.post(`${scene.path}/steps`, stop('Theirs')),
      reword(admin, 'Reworded'),
    ]);
    expect((await reword(author, 'Late')).status).toBe(409);
    expect((await author.send('POST', `${step}/remove`, { previous: 'First' })).status).toBe(409);
    expect((await notes()).sort()).toEqual(['Mine', 'Reworded', 'Theirs']);

    await author.call('PATCH', step, { move: 'later' });
    expect((await notes())[1]).toBe('Reworded');
    await author.post(`${step}/remove`, { previous: 'Reworded' });
    expect(await notes()).toHaveLength(2);
  });

  it('is erased with its review', async () => {
    await world.admin.call('DELETE', `reviews/${scene.id}`);
    expect(
      await world.app.database.native.collection('tours').countDocuments({ review: scene.id }),
    ).toBe(0);
  });
});
