import { beforeAll, describe, expect, it } from 'vitest';
import { sharedServer } from '../../../testing/test-server.ts';

const world = sharedServer();

describe('invites', () => {
  const scene = {};
  const online = async () => (await world.author.get(`${scene.path}/online`)).users;
  const ask = (user) => world.author.send('POST', `${scene.path}/asks`, { user });

  beforeAll(async () => {
    Object.assign(scene, await world.newReview());
    scene.path = `reviews/${scene.id}`;
    await world.reviewer.comment(scene.id, 'I will look at it');
  });

  async function goOnline(person) {
    const window = await person.connect();
    await window.subscribe(`invites:${person.id}`);
    return window;
  }

  it('reach a reviewer only while they are online, and not again after a refusal', async () => {
    expect((await ask('reviewer')).status).toBe(409);
    const [asker, asked] = [await goOnline(world.author), await goOnline(world.reviewer)];
    await goOnline(world.admin);
    await expect.poll(online).toEqual(['reviewer']);
    expect((await ask('admin')).status).toBe(409);

    await ask('reviewer');
    await ask('reviewer');
    await world.reviewer.post(`${scene.path}/asks/answer`, { state: 'declined' });
    for (const { events } of [asker, asked]) {
      await expect
        .poll(() => events.map(({ data }) => data.ask.state))
        .toEqual(['asked', 'declined']);
    }
    expect((await ask('reviewer')).status).toBe(409);

    asked.socket.close();
    await expect.poll(online).toEqual([]);
  });

  it('tell reviewers of a presentation, unless its review is hidden from them', async () => {
    const room = `review:${scene.id}`;
    const [presenter, invited] = [await world.author.connect(), await goOnline(world.reviewer)];
    await presenter.subscribe(room);
    presenter.socket.emit('presence', { room, file: null, typing: null, presenting: true });
    await expect
      .poll(() => invited.events.at(-1)?.data.presentation.presenters)
      .toEqual(['author']);
    const stranger = await world.admin.connect();
    expect((await stranger.subscribe('invites:admin')).snapshot.presentations).toEqual([]);

    const branches = [{ name: 'Main', paths: `//${scene.depot}/main/...` }];
    await world.admin.post('projects', {
      name: 'Hush',
      private: true,
      members: ['author'],
      branches,
    });
    expect((await invited.subscribe('invites:reviewer')).snapshot).toEqual({
      presentations: [],
      asks: [],
    });
    expect(await online()).toEqual([]);
  });
});
