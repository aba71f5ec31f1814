import { describe, expect, it, onTestFinished } from 'vitest';
import { sharedServer, startTestServer } from '../server/testing/test-server.ts';

const world = sharedServer();

async function enter(person, room, doing = {}) {
  const { socket, subscribe } = await person.connect();
  const seat = {
    socket,
    people: null,
    views: [],
    report: (changes) => socket.emit('presence', { room, file: null, typing: null, ...changes }),
  };
  socket.on('presence', ({ people }) => Object.assign(seat, { people }));
  socket.on('view', (view) => seat.views.push(view));
  await subscribe(room);
  seat.report(doing);
  return seat;
}

const namesAt = (seat) => seat.people?.map(({ user }) => user);

describe('presence', () => {
  it('lists each person once, where they last were, and passes views to followers, across processes', async () => {
    const room = `review:${(await world.newReview()).id}`;
    const { mongo_url, data } = world.app.settings;
    const second = await startTestServer({ mongo_url }, data);
    onTestFinished(second.stop);

    const windows = [await enter(world.author, room), await enter(world.author, room)];
    const visitor = await enter(second.visitor, room);
    await expect.poll(() => namesAt(visitor)).toEqual(['author']);

    for (let n = 0; n <= 50; n++) windows[0].report({ file: `//a/${n}`, typing: 7 });
    await expect
      .poll(() => visitor.people)
      .toEqual([{ user: 'author', file: '//a/50', typing: 7 }]);

    const here = await enter(world.reviewer, room, { following: 'author' });
    const bystander = await enter(world.admin, room);
    visitor.report({ following: 'author' });
    const view = { compared: 'v1', tab: 'files', top: null, focus: null, runs: [], comment: 7 };
    for (const follower of [here, visitor]) {
      await expect
        .poll(() => windows[0].socket.emit('view', { room, view }) && follower.views.at(-1))
        .toEqual({ room, user: 'author', view });
    }
    expect(bystander.views).toEqual([]);
    await expect.poll(() => visitor.people.at(-1).following).toBe('author');
    for (const { socket } of [here, bystander]) socket.close();

    windows[0].socket.close();
    await expect.poll(() => visitor.people).toEqual([{ user: 'author', file: null, typing: null }]);
    windows[1].socket.emit('unsubscribe', { room });
    await expect.poll(() => visitor.people).toEqual([]);
  });

  it('tells lists who has a review open, if they may see that review', async () => {
    const hidden = await world.newReview();
    const branches = [{ name: 'Main', paths: `//${hidden.depot}/main/...` }];
    await world.admin.post('projects', {
      name: 'Hush',
      private: true,
      members: ['author'],
      branches,
    });
    const { id } = await world.newReview();
    const [insider, outsider] = [await world.author.connect(), await world.reviewer.connect()];
    const heard = new Map([insider, outsider].map((one) => [one, []]));
    for (const [{ socket, subscribe }, events] of heard) {
      socket.on('event', ({ data }) => [hidden.id, id].includes(data.review) && events.push(data));
      await subscribe('viewers');
    }

    const hiddenSeat = await enter(world.author, `review:${hidden.id}`);
    await expect
      .poll(() => heard.get(insider))
      .toEqual([{ review: hidden.id, users: ['author'], presenters: [] }]);
    const seat = await enter(world.author, `review:${id}`);
    await expect
      .poll(() => heard.get(outsider))
      .toEqual([{ review: id, users: ['author'], presenters: [] }]);
    const { reviews } = (await outsider.subscribe('viewers')).snapshot;
    expect([reviews[id], reviews[hidden.id]]).toEqual([['author'], undefined]);

    seat.report({ presenting: true });
    hiddenSeat.report({ presenting: true });
    await expect.poll(() => heard.get(outsider).at(-1).presenters).toEqual(['author']);
    const presentersFor = async (one) => (await one.subscribe('viewers')).snapshot.presenters;
    await expect
      .poll(() => presentersFor(insider))
      .toEqual({ [id]: ['author'], [hidden.id]: ['author'] });
    expect(await presentersFor(outsider)).toEqual({ [id]: ['author'] });

    seat.socket.close();
    await expect
      .poll(() => heard.get(outsider).at(-1))
      .toEqual({ review: id, users: [], presenters: [] });
  });

  it('ignores reports that are malformed, or for a room that was not entered', async () => {
    const room = `review:${(await world.newReview()).id}`;
    const outsider = await world.admin.connect();
    outsider.socket.emit('presence', { room, file: null, typing: null }).emit('presence', 7);
    await outsider.subscribe('reviews');

    const reviewer = await enter(world.reviewer, room);
    await expect.poll(() => namesAt(reviewer)).toEqual(['reviewer']);
  });

  it('drops the people of a process that died', async () => {
    const room = `review:${(await world.newReview()).id}`;
    const rows = world.app.database.native.collection('presence');
    await rows.insertOne({
      _id: `${room} gone`,
      room,
      user: 'admin',
      file: null,
      typing: null,
      expires: new Date(9e12),
    });
    const reviewer = await enter(world.reviewer, room);
    await expect.poll(() => namesAt(reviewer)).toEqual(['admin', 'reviewer']);

    await rows.updateOne({ _id: `${room} gone` }, { $set: { expires: new Date(0) } });
    await expect.poll(() => namesAt(reviewer)).toEqual(['reviewer']);
  });
});
