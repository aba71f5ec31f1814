import { createHmac, timingSafeEqual } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { WebhookEventType } from '../../../../models/contracts/feeds/webhooks.ts';

import { tailOfLog } from '../../../core/log.ts';

import { addAgent } from '../../../testing/agent.ts';

import { startListener } from '../../../testing/services/listener.ts';
import { sharedServer, startTestServer } from '../../../testing/test-server.ts';

const world = sharedServer({ outbound: { allow: '127.0.0.1' }, queue: { retry_seconds: 0 } });

const [, checker] = /```js\n(.*?)```/s.exec(readFileSync('docs/webhooks.md', 'utf8'));
const isGenuine = new Function('createHmac', 'timingSafeEqual', `return ${checker}`)(
  createHmac,
  timingSafeEqual,
);

/** A webhook of the reviewer's, and the server that it calls. */
async function hooked(events, { answer, owner = world.reviewer, ...more } = {}) {
  const receiver = await startListener(answer);
  const input = {
    name: 'Hook',
    url: `${receiver.url}/hush-path`,
    headers: { 'X-Key': 'hush-key' },
    events,
    ...more,
  };
  const [{ id, secret }] = (await owner.post('webhooks', input)).webhooks;
  onTestFinished(() => owner.call('DELETE', `webhooks/${id}`).finally(receiver.close));
  const log = async () => (await owner.get(`webhooks/${id}/deliveries`)).deliveries;
  /** The log, once nothing in it is waiting. */
  async function settled() {
    await expect
      .poll(async () => (await log()).map(({ status }) => status))
      .not.toContain('pending');
    return log();
  }
  const received = () => settled().then(() => receiver.calls.map(({ body }) => JSON.parse(body)));
  return { id, secret, input, receiver, log, settled, received };
}

const rename = (fullName = 'Renamed') => world.author.call('PATCH', 'users/author', { fullName });

async function stored(collection) {
  return JSON.stringify(await world.app.database.tables[collection].find({}));
}

describe('a webhook', () => {
  it('is sent what a room is, signed as the manual says', async () => {
    const { id: review } = await world.newReview();
    const { id, secret, input, receiver, received } = await hooked(['comment.added']);
    await world.author.post(`drafts/reviews/${review}`, { body: 'Not yet' });
    const comment = await world.author.comment(review, 'Grüße');
    expect(await received()).toMatchObject([
      { type: 'comment.added', actor: 'author', data: { comment } },
    ]);
    const [{ headers, body }] = receiver.calls;
    expect(headers['x-key']).toBe('hush-key');
    expect([isGenuine(secret, headers, body), isGenuine(secret, headers, `${body} `)]).toEqual([
      true,
      false,
    ]);

    const [{ secret: newer }] = (await world.reviewer.post(`webhooks/${id}/secret`)).webhooks;
    const { request, reply } = (await world.reviewer.post('webhooks/try', { ...input, id }))
      .exchange;
    expect(reply.status).toBe(200);
    expect([secret, newer].map((one) => isGenuine(one, request.headers, request.body))).toEqual([
      false,
      true,
    ]);
  });

  it("words each event for Slack, with people's text escaped", async () => {
    const { received } = await hooked(WebhookEventType.options, { format: 'slack' });
    const { id } = await world.newReview();
    await world.author.comment(id, '<!channel> & <https://example.com|here>\n@here');
    await rename();
    await (await addAgent(world.admin, 'robot')).comment(id, 'Beep');
    const texts = (await received()).map(({ text }) => text);
    expect(texts.find((text) => text.includes('Beep'))).toMatch(/^robot \(agent\) /);
    expect(texts).toContain(
      `author requested <${world.url}/reviews/${id}|review ${id} (revision 1)>\n> Shout two`,
    );
    expect(texts).toContain(`author updated <${world.url}/users/author|the account author>`);
    expect(texts.find((text) => text.includes('a comment on'))).toContain(
      '\n> &lt;!channel&gt; &amp; &lt;https://example.com|here&gt;\n> @\u200Bhere',
    );
  });

  it('is sent a job with its fields by name', async () => {
    const { received } = await hooked(['job.added']);
    const [job] = (await world.author.post('jobs', { fields: { Description: 'Oil it' } })).jobs;
    expect(await received()).toMatchObject([{ type: 'job.added', data: { job } }]);
  });

  it('gets nothing of a private project or a closed depot, and only its project if it has one', async () => {
    const events = WebhookEventType.options.filter((type) => !type.startsWith('depot.'));
    const hidden = await world.newProject({ private: true });
    const closed = await world.newDepot();
    await world.admin.call('PUT', `depots/${closed.depot}/access`, {
      readers: [],
      writers: ['author'],
    });
    const outsider = await hooked(events);
    const member = await hooked(['review.added'], { owner: world.author, project: hidden.project });
    const reviews = [];
    for (const { tree } of [hidden, closed]) {
      reviews.push(await tree.propose('Secret', { 'file.txt': 'secret\n' }));
      await world.author.comment(reviews.at(-1), 'Secret');
      const [{ change }] = (await world.author.review(reviews.at(-1))).versions;
      await world.author.post(`comments/changes/${change}`, { body: 'Secret' });
    }
    await world.admin.post('projects', { name: 'Secret', private: true, members: ['author'] });
    expect(await outsider.log()).toEqual([]);
    expect(await member.received()).toMatchObject([{ data: { review: { id: reviews[0] } } }]);
    expect(await world.reviewer.refusal('POST', 'webhooks', member.input)).toEqual({
      project: `There is no project ${hidden.project}.`,
    });
  });

  it('gets nothing, not even a retry, while its owner is disabled', async () => {
    const owner = await world.admin.addUser('leaver');
    const held = [];
    const { id, log } = await hooked(['job.added'], {
      owner,
      answer: (_call, response) => held.push(response),
    });
    const addJob = () => world.author.post('jobs', { fields: { Description: 'Oil it' } });
    await addJob();
    await expect.poll(() => held.length).toBe(1);
    await world.admin.post('users/leaver/disable');
    await addJob();
    held[0].writeHead(503).end();
    const waiting = { webhook: id, status: 'pending' };
    await expect.poll(() => world.app.database.tables.deliveries.count(waiting)).toBe(0);

    await world.admin.post('users/leaver/enable');
    expect(await log()).toMatchObject([{ status: 'failed', attempts: 1 }]);
  });

  it('is not retried, nor shown in the log, once its owner has lost access', async () => {
    const { id, depot } = await world.newReview();
    const held = [];
    const { receiver, settled } = await hooked(['comment.added'], {
      answer: (_call, response) => held.push(response),
    });
    await world.author.comment(id, 'Soon secret');
    await expect.poll(() => held.length).toBe(1);
    await world.admin.call('PUT', `depots/${depot}/access`, { readers: [], writers: ['author'] });
    held[0].writeHead(503).end();
    const [delivery] = await settled();
    expect([delivery.problem, receiver.calls.length]).toEqual([
      expect.stringContaining('may no longer see'),
      1,
    ]);
    expect(await world.reviewer.refusal('GET', `deliveries/${delivery.id}`)).toMatch(/^403/);
  });

  it('fails with the reason after five tries, keeps secrets out of the log, and is redelivered', async () => {
    const echo = ({ url, headers }, response) =>
      response.writeHead(500).end(`${url} ${headers['x-key']}`);
    const { id, receiver, settled } = await hooked(['user.updated'], { answer: echo });
    await rename();
    const [failed] = await settled();
    expect(failed).toMatchObject({
      status: 'failed',
      attempts: 5,
      problem: 'The server answered with status 500.',
    });
    expect((await world.reviewer.get(`deliveries/${failed.id}`)).exchange).toMatchObject({
      request: { body: receiver.calls[0].body },
      reply: { body: '[hidden] [hidden]' },
    });
    const elsewhere = [
      await stored('deliveries'),
      await stored('events'),
      await world.admin.get('webhooks'),
    ];
    expect(JSON.stringify(elsewhere)).not.toMatch(/hush|whsec/);

    receiver.answer = (_call, response) => response.end();
    await world.reviewer.post(`deliveries/${failed.id}/redeliver`);
    expect(await settled()).toMatchObject([{ status: 'delivered' }, { status: 'failed' }]);
    expect(new Set(receiver.calls.map(({ headers }) => headers['webhook-id'])).size).toBe(1);

    await world.admin.call('PATCH', `webhooks/${id}`, { paused: true });
    await rename('Again');
    expect(await settled()).toHaveLength(2);
  });

  it('that never answers leaves the other workers free, and no log grows past 100', async () => {
    const silent = await hooked(['user.updated'], { answer() {} });
    const prompt = await hooked(['user.updated']);
    for (let count = 0; count < 8; count++) await rename();
    const [newest] = await prompt.settled();
    expect([prompt.receiver.calls.length, silent.receiver.calls.length]).toEqual([8, 1]);

    const { deliveries } = world.app.database.tables;
    const row = await deliveries.findOne({ id: newest.id });
    await deliveries.insertBatch(
      Array.from({ length: 100 }, (_, index) => ({ ...row, id: -index })),
    );
    await rename();
    await prompt.settled();
    expect(await deliveries.count({ webhook: prompt.id })).toBe(100);
  });

  it('loses a redacted comment and an obliterated review from its log', async () => {
    const { log, settled } = await hooked([
      'review.added',
      'review.updated',
      'comment.added',
      'activity.added',
    ]);
    const { id } = await world.newReview();
    const comment = await world.author.comment(id, 'The password is swordfish');
    await settled();
    expect(await stored('deliveries')).toContain('swordfish');
    await world.admin.post(`comments/${comment.id}/redact`);
    expect(await stored('deliveries')).not.toContain('swordfish');
    expect(await stored('deliveries')).toContain('Shout two');
    await world.admin.call('DELETE', `reviews/${id}`);
    expect(await stored('deliveries')).not.toContain('Shout two');
    expect(await log()).toMatchObject([{ event: 'activity.added' }]);
  });

  it('calls nothing that the allow-list leaves out', async () => {
    const { admin, stop } = await startTestServer();
    onTestFinished(stop);
    const { receiver, settled } = await hooked(['depot.added'], { owner: admin });
    await admin.post('depots', { name: 'new' });
    expect(await settled()).toMatchObject([
      { status: 'failed', attempts: 1, problem: expect.stringContaining('allow-list') },
    ]);
    expect(receiver.calls).toEqual([]);
  });
});

it('shows administrators a failed webhook and a refused push', async () => {
  const { tree } = await world.newDepot();
  await hooked(['job.added'], {
    name: 'Chat',
    answer: (_call, response) => response.writeHead(404).end(),
  });
  await world.author.post('jobs', { fields: { Description: 'It stings' } });
  const failure = { subject: 'Chat', reason: 'The server answered with status 404.' };
  await expect
    .poll(async () => (await world.admin.get('queue/tasks')).failedTasks[0])
    .toMatchObject(failure);
  await tree.attempt('push', 'origin', ':main');
  const log = (await tailOfLog(world.app.settings.data))
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  expect(log.slice(-2)).toMatchObject([failure, { msg: 'A push was refused', user: 'author' }]);
});
