import { existsSync, readdirSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { contextFor, SYSTEM } from '../../../core/context.ts';
import { sharedServer } from '../../../testing/test-server.ts';
import { sweepAttachments } from './index.ts';

const LIMIT = 256 * 1024;
const world = sharedServer({ limits: { attachment_bytes: LIMIT } });

const onDisk = (id) => existsSync(join(world.app.settings.data, 'attachments', String(id)));
const spooled = () => readdirSync(join(world.app.settings.data, 'uploads'));
const download = (who, id, headers) =>
  who.send('GET', `attachments/${id}/contents`, undefined, headers);

async function send(name, content, path = '/api/v11/attachments') {
  const body = new FormData();
  body.set('file', new File([content], name));
  const { headers } = world.reviewer;
  const response = await fetch(world.url + path, { method: 'POST', headers, body });
  return { status: response.status, json: await response.json() };
}

async function upload(name, content = 'Some text') {
  return (await send(name, content)).json.data.attachments[0].id;
}

async function commentWith(attachments, who = world.reviewer) {
  const { id } = await world.newReview();
  return who.send('POST', `reviews/${id}/comments`, { body: 'See', attachments });
}

describe('an attachment', () => {
  it('is private until it is in a comment, and again once it is taken out', async () => {
    const id = await upload('naïve 100%.txt');
    expect((await download(world.author, id)).status).toBe(404);
    expect((await commentWith([id], world.author)).status).toBe(400);

    const [comment] = (await commentWith([id])).json.data.comments;
    expect(comment.attachmentDetails).toEqual([{ id, name: 'naïve 100%.txt', size: 9 }]);
    expect((await download(world.visitor, id)).text).toBe('Some text');
    expect((await commentWith([id])).status).toBe(400);

    await world.reviewer.post(`comments/${comment.id}/edit`, { attachments: '' });
    expect((await download(world.visitor, id)).status).toBe(404);
    await world.reviewer.post(`comments/${comment.id}/edit`, { attachments: [id] });
    expect((await download(world.visitor, id, { Range: 'bytes=5-8' })).text).toBe('text');
    expect((await download(world.visitor, id, { Range: 'bytes=99-' })).json.error).toBe(416);

    await world.admin.post(`comments/${comment.id}/redact`);
    expect([(await download(world.reviewer, id)).status, onDisk(id)]).toEqual([404, false]);
  });

  it.each([
    ['page.html', 'application/octet-stream', 'attachment'],
    ['drawing.svg', 'application/octet-stream', 'attachment'],
    ['photo.PNG', 'image/png', 'inline'],
  ])('named %s is served so that it cannot run', async (name, type, disposition) => {
    const { headers } = await download(world.reviewer, await upload(name, '<script>1</script>'));
    expect(Object.fromEntries(headers)).toMatchObject({
      'content-type': type,
      'content-disposition': expect.stringMatching(`^${disposition}; filename="?${name}`),
      'content-security-policy': 'sandbox',
      'x-content-type-options': 'nosniff',
      'cache-control': 'no-store',
    });
  });

  it('that no comment took is deleted after a week', async () => {
    const [old, fresh] = [await upload('old'), await upload('fresh')];
    const system = contextFor(world.app, SYSTEM);
    await system.db.attachments.update({ id: old }, { $inc: { looseSince: -8 * 86_400 } });
    await sweepAttachments(system);
    expect([onDisk(old), onDisk(fresh)]).toEqual([false, true]);
  });
});

describe('an upload', () => {
  it('keeps a name that a browser has to escape', async () => {
    const name = '27" screen 100%25.txt';
    expect((await send(name, 'x')).json.data.attachments[0].name).toBe(name);
  });

  it('may be empty or as large as the limit, and past it names the limit', async () => {
    expect((await send('empty', '')).status).toBe(200);
    expect((await send('a', Buffer.alloc(LIMIT), '/attachments/add')).json).toMatchObject({
      isValid: true,
      attachment: { size: LIMIT },
    });
    for (const size of [LIMIT + 1, 8 * LIMIT]) {
      expect((await send('a', Buffer.alloc(size))).json.messages).toEqual([
        { code: 413, text: 'File too large (>256 KB)' },
      ]);
    }
  });

  const headers = { 'Content-Type': 'multipart/form-data; boundary=b' };
  const start = '--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\nHalf';

  it('by a browser needs the CSRF token, which may follow the file', async () => {
    const login = await world.visitor.send('POST', 'session', {
      username: 'author',
      password: world.author.secret,
    });
    const Cookie = login.headers.get('set-cookie').split(';')[0];
    const post = async (token) => {
      const body = new FormData();
      body.set('file', new File(['x'], 'a'));
      body.set('_csrf', token);
      return (
        await fetch(`${world.url}/attachments/add`, { method: 'POST', headers: { Cookie }, body })
      ).status;
    };
    expect([await post('wrong'), await post(login.json.data.csrf)]).toEqual([403, 200]);
  });

  it('that is no form, has no file or ends early is a bad request', async () => {
    const post = async (...rest) =>
      (await world.author.send('POST', 'attachments', ...rest)).status;
    expect([await post({}), await post('--b--', headers), await post(start, headers)]).toEqual([
      400, 400, 400,
    ]);
  });

  it('that is given up leaves nothing behind', async () => {
    await expect.poll(spooled).toEqual([]);
    const sending = request(`${world.url}/api/v11/attachments`, {
      method: 'POST',
      headers: { ...world.author.headers, ...headers },
    });
    sending.on('error', () => undefined).write(start);
    await expect.poll(spooled).toHaveLength(1);
    sending.destroy();
    await expect.poll(spooled).toEqual([]);
  });
});

describe("a description's attachment", () => {
  const describeWith = (who, id, attachments) =>
    who.send('POST', `reviews/${id}/describe`, { description: 'Look', attachments });

  it("is for the review's readers, stays through an edit by another, and is erased with the review", async () => {
    const { tree } = await world.newProject({ private: true, members: ['author', 'reviewer'] });
    const id = await tree.propose('Shout', { 'file.txt': 'ONE\n' });
    await world.admin.call('PUT', `reviews/${id}/author`, { author: 'reviewer' });
    const [kept, dropped] = [await upload('kept.png'), await upload('dropped.png')];
    expect((await describeWith(world.admin, id, [kept])).status).toBe(400);
    await describeWith(world.reviewer, id, [kept, dropped]);
    await describeWith(world.admin, id, [kept]);

    expect((await world.author.review(id)).attachments).toMatchObject([{ name: 'kept.png' }]);
    expect((await download(world.author, kept)).status).toBe(200);
    expect((await download(world.author, dropped)).status).toBe(404);
    expect((await download(world.visitor, kept)).status).toBe(404);
    expect((await commentWith([kept])).status).toBe(400);

    await world.admin.call('DELETE', `reviews/${id}`);
    await expect.poll(() => [kept, dropped].filter(onDisk)).toEqual([]);
  });
});

describe('a change of state', () => {
  it('gives its attachments to its comment, and takes none without one', async () => {
    const { id } = await world.newReview();
    const move = { transition: 'needsRevision', attachments: [await upload('trace.txt')] };
    expect((await world.reviewer.send('POST', `reviews/${id}/transitions`, move)).status).toBe(400);
    await world.reviewer.post(`reviews/${id}/transitions`, { ...move, text: 'It fails' });
    const { comments } = await world.author.get(`reviews/${id}/comments`);
    expect(comments).toMatchObject([{ body: 'It fails', attachments: move.attachments }]);
  });
});

it('is a comment by itself, which cannot then be left with nothing', async () => {
  const { id } = await world.newReview();
  const input = { body: '', attachments: [await upload('trace.txt')] };
  const [comment] = (await world.reviewer.post(`reviews/${id}/comments`, input)).comments;
  const edit = [`comments/${comment.id}/edit`, { attachments: [] }];
  expect(await world.reviewer.refusal('POST', ...edit)).toEqual({ body: 'Must not be empty.' });

  await world.author.post(`comments/${comment.id}`, { body: 'Thanks' });
  await world.reviewer.call('DELETE', `comments/${comment.id}`);
  expect((await world.author.review(id)).comments).toEqual([1, 0]);
});
