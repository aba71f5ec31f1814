import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { startListener } from '../../../testing/services/listener.ts';
import { startMailbox } from '../../../testing/services/mailbox.ts';
import { sharedServer, startTestServer } from '../../../testing/test-server.ts';

const world = sharedServer({ reviews: { disable_commit: false } });

const edit = (settings) => world.admin.call('PATCH', 'settings', settings);
const refusalOf = (settings) => world.admin.refusal('PATCH', 'settings', settings);
const file = () => join(world.app.settings.data, 'waggle.json');
const written = () => JSON.parse(readFileSync(file(), 'utf8'));

/** Adds to `waggle.json` until the test ends. */
function write(more) {
  const before = written();
  writeFileSync(file(), JSON.stringify({ ...before, ...more }));
  onTestFinished(async () => {
    writeFileSync(file(), JSON.stringify(before));
    await world.admin.post('settings/reload');
  });
}

async function secondProcess() {
  const server = await startTestServer(written(), world.app.settings.data);
  onTestFinished(server.stop);
  return server;
}

describe('a setting chosen in the app', () => {
  it('binds at once, in every process, and in those that start later', async () => {
    const running = await secondProcess();
    const { id } = await world.newReview();
    await edit({ reviews: { disable_self_approve: true } });
    expect((await world.author.move(id, 'approved')).status).toBe(409);
    for (const { admin } of [running, await secondProcess()]) {
      expect((await admin.get('settings')).settings.reviews.disable_self_approve).toBe(true);
    }
    await edit({ reviews: { disable_self_approve: false } });
    expect((await world.author.move(id, 'approved')).status).toBe(200);
  });

  it('is refused if the file decides it, or if it is bad, and then none is saved', async () => {
    expect(await refusalOf({ reviews: { sync_descriptions: true, disable_commit: true } })).toMatch(
      /^409 The setting reviews.disable_commit is fixed by .*waggle.json/,
    );
    expect(JSON.stringify(await refusalOf({ outbound: { allow: ['10.0.0.0/99'] } }))).toContain(
      '10.0.0.0/99 is not a host name',
    );
    expect((await world.admin.get('settings')).settings.reviews.sync_descriptions).toBe(false);
  });

  it('opens the way for outbound calls', async () => {
    const runner = await startListener();
    onTestFinished(runner.close);
    await world.admin.post('webhooks', { name: 'Chat', url: runner.url, events: ['depot.added'] });
    await edit({ outbound: { allow: ['127.0.0.1'] } });
    await world.admin.post('depots', { name: 'announced' });
    await expect.poll(() => runner.calls[0]?.body).toContain('announced');
  });
});

describe('mail settings', () => {
  it('are tried with a test mail, which says what is wrong', async () => {
    const send = () => world.admin.post('settings/testmail', { to: 'admin@example.com' });
    expect((await send()).problem).toMatch(/mail server/i);

    const mailbox = await startMailbox();
    onTestFinished(mailbox.close);
    await edit({ mail: { smtp_url: mailbox.url, subject_prefix: '[Hive]' } });
    expect(await send()).toEqual({ problem: null });
    expect(mailbox.of('admin')).toMatchObject([{ subject: '[Hive] Test mail' }]);

    mailbox.refuse = () => 550;
    expect((await send()).problem).toContain('550');
  });

  it('never give the password back, nor send it to another server', async () => {
    await edit({ mail: { smtp_url: 'smtp://bee@127.0.0.1:1', smtp_password: 'hunter2' } });
    onTestFinished(() => edit({ mail: { smtp_url: '' } }));
    for (const path of ['settings', 'info/runtime', 'audit', 'info/log']) {
      expect(JSON.stringify(await world.admin.get(path)), path).not.toContain('hunter2');
    }
    expect(await refusalOf({ mail: { smtp_url: 'smtp://bee@127.0.0.1:2' } })).toEqual({
      'mail.smtp_password': 'Give the password again for the new address.',
    });
    expect(await refusalOf({ mail: { smtp_url: 'smtp://127.0.0.1?sendmail=true' } })).toEqual({
      'mail.smtp_url': 'Options after a ? can be set only in waggle.json.',
    });
  });
});

describe('reloading the file', () => {
  it('reaches every process, and names what needs a restart', async () => {
    const other = await secondProcess();
    write({ security: { prevent_login: ['Reviewer'] }, limits: { rooms_per_socket: 7 } });
    expect(await world.admin.post('settings/reload')).toEqual({
      changed: ['security.prevent_login'],
      awaitsRestart: ['limits.rooms_per_socket'],
    });
    for (const { url } of [world, other]) {
      expect((await world.reviewer.send('GET', `${url}/api/v11/tokens`)).status).toBe(401);
    }
  });

  it('keeps the old settings if the file is bad, and names the key', async () => {
    write({ reviews: { disable_comit: true } });
    const { status, text } = await world.admin.send('DELETE', '/api/v9/cache/config');
    expect(status).toBe(400);
    expect(text).toContain('reviews.disable_comit');
    expect((await world.admin.get('settings')).settings.reviews.disable_commit).toBe(false);
  });
});

describe('review policy', () => {
  it('can credit a commit to whoever makes it', async () => {
    const { id, tree } = await world.newReview();
    await edit({ reviews: { commit_credit_author: false } });
    await world.reviewer.move(id, 'approved:commit');
    await tree.git('fetch');
    expect(await tree.git('log', '-1', '--format=%ae', 'origin/main')).toContain('reviewer@');
  });

  it("can let anyone change a review's author", async () => {
    const { id } = await world.newReview();
    const take = () => world.reviewer.send('PUT', `reviews/${id}/author`, { author: 'reviewer' });
    expect((await take()).status).toBe(403);
    await edit({ reviews: { allow_author_change: true } });
    expect((await take()).status).toBe(200);
  });

  it("can ignore a user's keywords", async () => {
    write({ reviews: { ignored_users: ['author'] } });
    await world.admin.post('settings/reload');
    const { tree } = await world.newDepot();
    await tree.commit('Sync #review', { 'a.txt': 'a\n' });
    const { change, stderr } = await tree.push('refs/shelve/main');
    expect(change).toBeGreaterThan(0);
    expect(stderr).not.toContain('/reviews/');
  });
});
