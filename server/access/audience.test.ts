import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { Person } from '../testing/person.ts';
import { startListener } from '../testing/services/listener.ts';
import { sharedServer, startTestServer } from '../testing/test-server.ts';

const world = sharedServer({ outbound: { allow: '127.0.0.1' } });

describe('a process that remembers who hears of a comment', () => {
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
