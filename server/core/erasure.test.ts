import { randomUUID } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { addTopics } from '../../models/db/migrations/topics.ts';
import { unindexed } from '../../models/db/unindexed.ts';
import { sharedServer } from '../testing/test-server.ts';

const world = sharedServer();

async function copiesOf(text: string) {
  const { native } = world.app.database;
  const rows = [
    ...(await native.collection('events').find().toArray()),
    ...(await native.collection('unprojected').find().toArray()),
    ...(await native.collection('requests').find().toArray()),
  ];
  return rows.filter((row) => JSON.stringify(row).includes(text));
}

function keyed(person, path: string, body: object) {
  const headers = { 'Idempotency-Key': randomUUID() };
  return () => person.send('POST', path, body, headers);
}

describe('erasing by topic', () => {
  it('refuses a late retry of what was erased, instead of storing it again', async () => {
    const { id } = await world.newReview();
    const post = keyed(world.reviewer, `reviews/${id}/comments`, { body: 'zzretried' });
    const [comment] = (await post()).json.data.comments;
    await world.reviewer.call('DELETE', `comments/${comment.id}`);

    expect((await post()).status).toBe(409);
    expect(await copiesOf('zzretried')).toEqual([]);
  });

  it("leaves the retry of a reply alone when its parent's text is erased", async () => {
    const { id } = await world.newReview();
    const [parent] = (await world.author.post(`reviews/${id}/comments`, { body: 'Why?' })).comments;
    const reply = keyed(world.reviewer, `reviews/${id}/comments/${parent.id}`, { body: 'So.' });
    const first = await reply();
    await world.author.call('DELETE', `comments/${parent.id}`);

    expect((await reply()).json).toEqual(first.json);
  });

  it('reaches copies that were stored before rows had topics', async () => {
    const { native } = world.app.database;
    const { id } = await world.newReview();
    await keyed(world.reviewer, `drafts/reviews/${id}`, { body: 'zzolder' })();
    await keyed(world.reviewer, `drafts/reviews/${id}/publish`, {})();
    const [comment] = (await world.reviewer.get(`reviews/${id}/comments`)).comments;
    for (const name of ['events', 'requests']) {
      await native.collection(name).updateMany({}, { $unset: { topics: '' } });
    }
    await native.collection('events').createIndex({ 'data.comment.id': 1 });
    expect((await copiesOf('zzolder')).length).toBeGreaterThan(3);

    await addTopics(native);
    await world.reviewer.call('DELETE', `comments/${comment.id}`);

    expect(await copiesOf('zzolder')).toEqual([]);
    const published = await native
      .collection('requests')
      .findOne(unindexed({ 'result.published': comment.id }));
    expect(published).toBeNull();
    expect(await native.collection('events').indexExists('data.comment.id_1')).toBe(false);
  });
});
