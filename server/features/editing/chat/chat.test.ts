import { describe, expect, it } from 'vitest';
import { sharedServer } from '../../../testing/test-server.ts';

const world = sharedServer();

const chatOf = async (review) =>
  (await world.reviewer.get(`reviews/${review}/chat`)).messages.map(({ body }) => body);

describe("an edit's chat", () => {
  it('goes to the review that it is saved as, and outlives its edits', async () => {
    const { author, admin, app } = world;
    const { depot } = await world.newDepot();
    const path = `//${depot}/main/README.md`;
    const [first] = (await author.post('edits', { path })).edits;
    await author.post(`edits/${first.id}/chat`, { body: 'Before' });
    await author.post(`edits/${first.id}/text`, { path: 'a.txt', old: '', new: 'a\n' });
    const saving = { action: 'shelve', description: 'Add a', requestReview: true };
    const { review } = await author.post(`edits/${first.id}/save`, saving);

    const [second] = (await author.post('edits', { path, review })).edits;
    const key = { 'Idempotency-Key': 'once' };
    const { json } = await author.send('POST', `edits/${second.id}/chat`, { body: 'hunter2' }, key);
    await author.call('DELETE', `edits/${second.id}`);
    expect(await chatOf(review)).toEqual(['hunter2', 'Before']);
    expect((await author.review(review)).comments).toEqual([0, 0]);

    const stored = async () => {
      const names = ['chatMessages', 'events', 'requests'];
      return JSON.stringify(
        await Promise.all(
          names.map((name) =>
            app.database.native.collection(name).find().hint({ _id: 1 }).toArray(),
          ),
        ),
      );
    };
    await author.call('DELETE', `chat/${json.data.message.id}`);
    expect(await stored()).not.toContain('hunter2');
    await admin.call('DELETE', `reviews/${review}`);
    expect(await stored()).not.toContain('Before');
  });
});
