import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { contextFor, SYSTEM } from '../core/context.ts';
import { invalidate } from '../core/revisions.ts';
import { transact } from '../core/transact.ts';
import { PASSWORD, Person } from '../testing/person.ts';
import { startListener } from '../testing/services/listener.ts';
import { sharedServer, startTestServer } from '../testing/test-server.ts';
import { loadDirectory } from './directory.ts';

const world = sharedServer({ outbound: { allow: '127.0.0.1' } });

describe('a process that caches who is notified of a comment', () => {
  let other = null;
  let review = 0;

  /** Posts through the other process, which has been asked the same before. */
  async function comment() {
    const writer = new Person(other.url, 'reviewer');
    await writer.comment(review, 'Who hears this?');
  }

  async function itemsIn(stream) {
    return (await world.admin.get(`activity?stream=${stream}`)).activity.length;
  }

  beforeAll(async () => {
    const { mongo_url, data } = world.app.settings;
    other = await startTestServer({ mongo_url, outbound: { allow: '127.0.0.1' } }, data);
    review = (await world.newReview()).id;
    await comment();
  });
  afterAll(() => other.stop());

  it('learns at once of a follower who comes or goes', async () => {
    const fan = await world.admin.addUser('fan');
    await comment();
    await fan.post('followers/user/reviewer');
    await comment();
    await fan.call('DELETE', 'followers/user/reviewer');
    await comment();
    expect(await itemsIn('personal-fan')).toBe(1);
  });

  it('learns at once of a new webhook', async () => {
    const receiver = await startListener();
    await comment();
    await world.admin.post('webhooks', {
      name: 'New',
      url: receiver.url,
      events: ['comment.added'],
    });
    await comment();
    await expect.poll(() => receiver.calls.length).toBe(1);
    await receiver.close();
  });

  it('learns at once that someone no longer wants to know', async () => {
    const told = async () => (await world.author.get('inbox')).items.length;
    await comment();
    const before = await told();
    await world.author.call('PATCH', 'users/author/notifications', {
      choices: { review_comment_new: { is_author: false, is_reviewer: false } },
    });
    await comment();
    expect([before > 0, await told()]).toEqual([true, before]);
  });
});

describe("a process's cache", () => {
  it('keeps accounts and passwords when someone follows or changes their notifications', async () => {
    const { author, reviewer, app } = world;
    await reviewer.get('tokens');
    const reads = vi.spyOn(app.database.tables.passwords, 'findOne');
    onTestFinished(() => reads.mockRestore());
    await reviewer.post('followers/user/author');
    await reviewer.call('PATCH', 'users/reviewer/notifications', { digest: true });
    await reviewer.get('tokens');
    expect(reads).not.toHaveBeenCalled();

    await author.call('PUT', 'users/author/password', {
      currentPassword: PASSWORD,
      password: PASSWORD,
    });
    await reviewer.get('tokens');
    expect(reads).toHaveBeenCalledWith({ id: 'reviewer' });
  });

  it('never takes a directory from a transaction that is then aborted', async () => {
    const { app, admin } = world;
    await admin.post('groups', { name: 'kept', users: ['author'] });
    const ctx = contextFor(app, SYSTEM);
    // Nobody has loaded this revision yet, so the transaction is the first.
    await transact(ctx, ({ db }) => invalidate(db, 'directory'));
    const aborted = transact(ctx, async ({ db }) => {
      await db.groups.update({ id: 'kept' }, { $set: { users: ['reviewer'] } });
      expect((await loadDirectory(app, db)).groups.get('kept').users).toEqual(['reviewer']);
      throw new Error('Aborted');
    });
    await expect(aborted).rejects.toThrow('Aborted');
    expect((await loadDirectory(app)).groups.get('kept').users).toEqual(['author']);
  });
});
