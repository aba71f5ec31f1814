import { describe, expect, it } from 'vitest';
import { sharedServer } from '../../../testing/test-server.ts';

const world = sharedServer();

describe('a discarded change', () => {
  it('leaves the list until it is restored, and is never one that is in a review', async () => {
    const { depot, tree } = await world.newDepot();
    await tree.commit('Shelf', { 'a.txt': 'a\n' });
    const { change } = await tree.push('refs/shelve/main');
    const path = `changes/${change}/discarded`;
    const listed = async () =>
      (await world.author.get(`changes?path=${depot}&status=pending`)).changes;
    await world.author.call('PUT', path, { discarded: true });
    expect(await listed()).toEqual([]);
    await world.author.call('PUT', path, { discarded: false });
    expect(await listed()).toMatchObject([{ id: change }]);

    await world.author.post('reviews', { change });
    expect(await world.author.refusal('PUT', path, { discarded: true })).toContain('is in review');
  });
});
