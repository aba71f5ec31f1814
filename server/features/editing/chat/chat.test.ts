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

it('keeps a private file from a partner outside its project, and its chat from the review', async () => {
  const { author, admin, reviewer, app } = world;
  const { depot, tree } = await world.newDepot({ 'secret/key.txt': 'k\n' });
  const branches = [{ name: 'Main', paths: `//${depot}/main/secret/...` }];
  await admin.post('projects', { name: 'Vault', private: true, members: ['author'], branches });
  const review = await tree.propose('Open', { 'open.txt': 'o\n' });
  const [{ id }] = (await author.post('edits', { path: `//${depot}/main/open.txt`, review })).edits;
  const adding = ['POST', `edits/${id}/files`, { path: 'secret/key.txt' }];
  const seat = (people) => app.database.tables.edits.update({ id }, { $set: { people } });

  await seat(['author', 'reviewer']);
  expect(await author.refusal(...adding)).toMatch(/^409 .*closed to reviewer/);
  await seat(['author']);
  await author.call(...adding);
  await author.post(`edits/${id}/chat`, { body: 'hunter2' });
  expect(await chatOf(review)).toEqual([]);
  expect(await (await reviewer.connect()).subscribe(`chat:edits/${id}`)).toMatchObject({
    ok: false,
  });
});
