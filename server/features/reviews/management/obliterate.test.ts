import { randomUUID } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { BSON } from 'mongodb';
import { describe, expect, it, onTestFinished } from 'vitest';
import { upload } from '../../../testing/person.ts';
import { startListener } from '../../../testing/services/listener.ts';
import { sharedServer } from '../../../testing/test-server.ts';

const world = sharedServer({ outbound: { allow: '127.0.0.1' } });

/** The collections that hold a text anywhere, each with the kinds of its rows that do. */
async function holding(text: string) {
  const { native } = world.app.database;
  const found = new Set<string>();
  for (const { name } of await native.listCollections().toArray()) {
    for (const row of await native.collection(name).find().toArray()) {
      const place = [name, row.type, ...Object.keys(row.result ?? {}).slice(0, 2)];
      if (Buffer.from(BSON.serialize(row)).includes(text)) found.add(place.join(' ').trim());
    }
  }
  return [...found];
}

describe('an obliterated review', () => {
  it('leaves none of its text in any collection, and takes none of another', async () => {
    const { admin, author, reviewer } = world;
    const listener = await startListener();
    onTestFinished(listener.close);
    const events = ['activity.added', 'review.added', 'review.updated', 'comment.added'];
    await admin.post('webhooks', { name: 'All', url: listener.url, events });
    const { depot, tree } = await world.newProject({ tests: { enabled: true, url: listener.url } });

    /** As the app does it, so that the reply is kept for a retry. */
    async function act(person, method, path, body = {}) {
      const reply = await person.send(method, path, body, { 'Idempotency-Key': randomUUID() });
      expect(reply.status, `${path}: ${reply.text}`).toBe(200);
      return reply.json.data;
    }

    async function discuss(word: string) {
      await tree.git('checkout', '-b', word, 'origin/main');
      const id = await tree.propose(`${word} title`, { [`${word}.txt`]: `${word} code\n` });
      const [review, file] = [`reviews/${id}`, `//${depot}/main/${word}.txt`];
      const [{ change }] = (await author.review(id)).versions;
      const attach = async () =>
        (await reviewer.post('attachments', upload(`${word}.log`, word))).attachments[0].id;
      const words = async () => ({ body: `${word} @admin`, attachments: [await attach()] });
      const context = { file, rightLine: 1 };

      await act(author, 'PUT', `${review}/description`, { description: `${word} described` });
      await act(author, 'POST', `${review}/participants`, { participants: ['reviewer'] });
      await act(reviewer, 'POST', `${review}/files/read`, { version: 1, path: file });
      await act(reviewer, 'POST', `${review}/comments`, { ...(await words()), context });
      await act(reviewer, 'POST', `comments/changes/${change}`, await words());
      await act(reviewer, 'POST', `drafts/${review}`, await words());
      await act(reviewer, 'POST', `drafts/${review}/publish`, { summary: word, vote: 'up' });
      const { drafts } = await act(reviewer, 'POST', `drafts/${review}`, await words());
      await act(reviewer, 'PATCH', `drafts/${drafts[0].id}`, { body: `${word} again` });
      await act(reviewer, 'POST', `drafts/changes/${change}`, await words());
      await act(author, 'POST', `${review}/comments/read`);
      await act(admin, 'POST', `${review}/transitions`, {
        transition: 'needsRevision',
        text: word,
      });
      await act(author, 'POST', 'edits', { path: file, review: id });
      const run = { version: 1, test: word, startTime: 1, status: 'running', messages: [word] };
      await act(admin, 'POST', `${review}/testruns`, { ...run, change: id, uuid: randomUUID() });
      return id;
    }

    const id = await discuss('zzsecret');
    await discuss('zzpublic');
    const { tasks } = world.app.database.tables;
    await expect.poll(() => tasks.count({ due: { $lt: new Date(Date.now() + 10_000) } })).toBe(0);
    const kept = await holding('zzpublic');
    expect((await holding('zzsecret')).length).toBeGreaterThan(20);
    expect(kept).toEqual(expect.arrayContaining(['events draft.saved', 'requests  draft']));

    await act(admin, 'DELETE', `reviews/${id}`);
    const attachments = join(world.app.settings.data, 'attachments');
    await expect.poll(() => readdirSync(attachments)).toHaveLength(5);
    await expect.poll(() => holding('zzsecret')).toEqual([]);
    expect((await holding('zzpublic')).sort()).toEqual(kept.sort());
  });
});
