import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { LiveEvent } from '../models/contracts/events.ts';
import { PASSWORD, Person } from '../server/testing/person.ts';
import { sharedServer, startTestServer } from '../server/testing/test-server.ts';

const world = sharedServer({ limits: { rooms_per_socket: 4 } });

const bodiesIn = (watcher) => watcher.ofType('comment.added').map(({ data }) => data.comment.body);

describe('a room', () => {
  it('gives a snapshot, then its own events in the documented shape', async () => {
    const [{ id }, other] = [await world.newReview(), await world.newReview()];
    await world.author.comment(id, 'Before');
    const watcher = await world.visitor.connect();
    expect(await watcher.subscribe(`review:${id}`)).toMatchObject({
      ok: true,
      snapshot: { review: { id }, comments: [{ body: 'Before' }] },
    });

    await world.author.comment(other.id, 'Elsewhere');
    await world.reviewer.comment(id, 'After');
    await expect
      .poll(() => watcher.events.map(({ type }) => type))
      .toEqual(['comment.added', 'review.updated']);
    expect(bodiesIn(watcher)).toEqual(['After']);
    for (const { room, ...event } of watcher.events) {
      expect(room).toBe(`review:${id}`);
      expect(LiveEvent.parse(event)).toEqual(event);
    }
  });

  it('gives everyone each comment exactly once, whenever they join', async () => {
    const { id } = await world.newReview();
    const watchers = await Promise.all(Array.from({ length: 12 }, () => world.visitor.connect()));
    const bodies = Array.from({ length: 48 }, (_, n) => `${n}`);
    const joins = [];
    await Promise.all(
      bodies.map(async (body, n) => {
        await world.reviewer.comment(id, body);
        if (n % 4 === 0) joins[n / 4] = watchers[n / 4].subscribe(`review:${id}`);
      }),
    );
    const snapshots = await Promise.all(joins);
    await world.reviewer.comment(id, 'Last');

    for (const [index, watcher] of watchers.entries()) {
      await expect.poll(() => bodiesIn(watcher)).toContain('Last');
      const seen = [
        ...snapshots[index].snapshot.comments.map(({ body }) => body),
        ...bodiesIn(watcher),
      ];
      expect(seen.sort()).toEqual([...bodies, 'Last'].sort());
    }
  });

  it('is silent after unsubscribing, and not doubled by subscribing twice', async () => {
    const { id } = await world.newReview();
    const watcher = await world.visitor.connect();
    await Promise.all([watcher.subscribe('reviews'), watcher.subscribe('reviews')]);
    await watcher.subscribe(`review:${id}`);
    watcher.socket.emit('unsubscribe', { room: `review:${id}` });
    await watcher.subscribe('stream:global');

    await world.reviewer.post(`reviews/${id}/vote`, { vote: 'up' });
    await expect.poll(() => watcher.ofType('activity.added')).toHaveLength(1);
    expect(watcher.events.map(({ room }) => room)).toEqual(['reviews', 'stream:global']);
  });

  it('builds no more snapshots at once for one socket than it may have rooms', async () => {
    const watcher = await world.visitor.connect();
    const replies = await Promise.all(
      Array.from({ length: 500 }, () => watcher.subscribe('reviews')),
    );
    expect(replies.filter(({ code }) => code === 429).length).toBeGreaterThan(0);
    expect((await watcher.subscribe('reviews')).ok).toBe(true);
  });

  it('hears of what another process of the cluster wrote', async () => {
    const { id } = await world.newReview();
    const { mongo_url, data } = world.app.settings;
    const second = await startTestServer({ mongo_url }, data);
    onTestFinished(second.stop);
    const watcher = await second.visitor.connect();
    await watcher.subscribe(`review:${id}`);
    await world.reviewer.comment(id, 'Across');
    await expect.poll(() => bodiesIn(watcher)).toEqual(['Across']);
  });

  it('closes when another process takes away the access, and then the token', async () => {
    const { id, depot } = await world.newReview();
    const { mongo_url, data } = world.app.settings;
    const second = await startTestServer({ mongo_url }, data);
    onTestFinished(second.stop);
    const [made] = (await world.reviewer.post('tokens', { name: 'elsewhere' })).tokens;
    const reviewer = new Person(second.url, 'reviewer', made.token);
    const watcher = await reviewer.connect();
    expect((await watcher.subscribe(`review:${id}`)).ok).toBe(true);

    await world.admin.call('PUT', `depots/${depot}/access`, {
      readers: ['author'],
      writers: ['author'],
    });
    await expect.poll(() => watcher.evictions).toMatchObject([{ room: `review:${id}` }]);
    await world.reviewer.call('DELETE', `tokens/${made.id}`);
    expect((await reviewer.send('GET', 'session')).status).toBe(401);
  });

  it('that does not exist, or is one too many, is refused with the reason', async () => {
    const watcher = await world.visitor.connect();
    for (const room of ['review:9999', 'review:x', 'stream:user-nobody', 'stream:x', '__proto__']) {
      expect(await watcher.subscribe(room), room).toMatchObject({ ok: false, code: 404 });
    }
    watcher.socket.emit('subscribe').emit('subscribe', null, 7).emit('unsubscribe', 7);
    expect(await watcher.subscribe({ $ne: 1 })).toMatchObject({ ok: false, code: 400 });

    for (const room of ['reviews', 'depots', 'stream:global', 'stream:user-author']) {
      expect((await watcher.subscribe(room)).ok).toBe(true);
    }
    expect((await watcher.subscribe('stream:user-admin')).error).toContain('limit is 4 rooms');
  });
});

describe('a socket', () => {
  it('is refused with wrong credentials or from a foreign page', async () => {
    await expect(new Person(world.url, 'author', 'wrong').connect()).rejects.toThrow('is wrong');
    await expect(
      world.visitor.connect({ extraHeaders: { Origin: 'http://other.invalid' } }),
    ).rejects.toThrow();
  });

  it('loses its rooms when its token is revoked, before anything later arrives', async () => {
    const { id } = await world.newReview();
    const [token] = (await world.reviewer.post('tokens', { name: 'bot' })).tokens;
    const bot = await new Person(world.url, 'reviewer', token.token).connect();
    const owner = await world.reviewer.connect();
    await Promise.all([bot.subscribe(`review:${id}`), owner.subscribe(`review:${id}`)]);

    await world.reviewer.call('DELETE', `tokens/${token.id}`);
    await world.author.comment(id, 'Later');
    await expect.poll(() => bodiesIn(owner)).toEqual(['Later']);
    await expect.poll(() => bot.evictions).toHaveLength(1);
    expect(bot.events).toEqual([]);
  });

  it('is signed in by the cookie, until that session ends', async () => {
    const { id } = await world.newReview();
    const reply = await world.visitor.send('POST', 'session', {
      username: 'reviewer',
      password: PASSWORD,
    });
    const [Cookie] = reply.headers.get('set-cookie').split(';');
    const browser = await world.visitor.connect({ extraHeaders: { Cookie } });
    expect((await browser.subscribe(`review:${id}`)).snapshot.review.transitions).toHaveProperty(
      'approved',
    );

    await world.visitor.send(
      'DELETE',
      'session',
      {},
      { Cookie, 'X-CSRF-Token': reply.json.data.csrf },
    );
    await expect.poll(() => browser.evictions).toMatchObject([{ code: 401 }]);
  });

  it('is sent back for a new snapshot when the feed breaks', async () => {
    const { id } = await world.newReview();
    const watcher = await world.visitor.connect();
    await watcher.subscribe(`review:${id}`);

    // An interrupted cursor is one of the failures that the driver does not resume from.
    const { native } = world.app.database;
    const interrupt = async () => {
      const { inprog } = await native.admin().command({ currentOp: 1 });
      const reads = inprog.filter(
        ({ command }) => command?.getMore && command.$db === native.databaseName,
      );
      for (const { opid } of reads) await native.admin().command({ killOp: 1, op: opid });
      return reads;
    };
    const logged = vi.spyOn(world.app.log, 'error').mockReturnValue();
    onTestFinished(() => logged.mockRestore());
    await expect.poll(interrupt).toHaveLength(1);
    await expect.poll(() => watcher.socket.connected).toBe(false);
    expect(logged.mock.calls).toMatchObject([
      [{ err: { codeName: 'Interrupted' } }, expect.any(String)],
    ]);

    const returned = await world.visitor.connect();
    await returned.subscribe(`review:${id}`);
    await world.author.comment(id, 'Live again');
    await expect.poll(() => bodiesIn(returned)).toEqual(['Live again']);
  });
});
