import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { emptyDatabaseUrl } from '../../../testing/databases.ts';
import { PASSWORD, Person } from '../../../testing/person.ts';
import { scratchFolder } from '../../../testing/scratch.ts';
import { startListener } from '../../../testing/services/listener.ts';
import { startMailbox } from '../../../testing/services/mailbox.ts';
import { sharedServer } from '../../../testing/test-server.ts';
import { WaggleProcess } from '../../../testing/waggle-process.ts';

const world = sharedServer({
  queue: { workers: 1, retry_seconds: 0 },
  outbound: { allow: ['127.0.0.1'] },
  log_level: 'silent',
});

const tasks = () => world.admin.get('queue/tasks');

async function watchHealth() {
  const watcher = await world.author.connect();
  onTestFinished(() => watcher.socket.close());
  await watcher.subscribe('health');
  return () => watcher.ofType('queue.updated').at(-1)?.data.status;
}

describe('the queue', () => {
  it('waits without a worker, says so to everyone, and goes on with a new one', async () => {
    const health = await watchHealth();
    const receiver = await startListener();
    onTestFinished(receiver.close);
    const hook = { name: 'Chat', url: `${receiver.url}/swordfish`, events: ['depot.added'] };
    await world.admin.post('webhooks', hook);
    await world.admin.call('DELETE', 'queue/workers');
    await expect.poll(health).toEqual({ workers: 0, maxWorkers: 1, pingError: null });
    expect(await world.admin.refusal('DELETE', 'queue/workers')).toBe('409 No worker is running.');

    await world.admin.post('depots', { name: 'waiting' });
    const waiting = await tasks();
    expect(waiting.currentTasks).toMatchObject([{ state: 'waiting', attempts: 0 }]);
    expect(JSON.stringify(waiting)).not.toContain('swordfish');

    await world.admin.post('queue/workers');
    await expect.poll(() => receiver.calls).toHaveLength(1);
    await expect.poll(health).toMatchObject({ workers: 1 });
    expect(await world.admin.refusal('POST', 'queue/workers', {})).toMatch(/raise queue.workers/);
  });

  it('keeps a failed mail with its reason, to be tried again', async () => {
    const mailbox = await startMailbox();
    onTestFinished(mailbox.close);
    mailbox.refuse = () => 451;
    await world.admin.call('PATCH', 'settings', { mail: { smtp_url: mailbox.url } });
    await world.visitor.post('password-resets', { user: 'author' });
    const failed = async () => (await tasks()).failedTasks;
    await expect.poll(failed).toMatchObject([{ reason: expect.stringContaining('451') }]);

    mailbox.refuse = () => undefined;
    await world.admin.post(`queue/failed/${(await failed())[0].id}/retry`);
    await expect.poll(() => mailbox.of('author')).toHaveLength(1);
    expect(await failed()).toEqual([]);
  });

  it("tells when Git's receive hook is broken, and when it is mended", async () => {
    const health = await watchHealth();
    const hook = join(world.app.settings.data, 'git', 'hooks', 'proc-receive');
    const sound = readFileSync(hook);
    writeFileSync(hook, '#!/bin/sh\nexit 1\n');
    await world.admin.post('queue/ping');
    await expect.poll(() => health()?.pingError).toContain('did not reach the server');
    writeFileSync(hook, sound);
    await world.admin.post('queue/ping');
    await expect.poll(() => health().pingError).toBeNull();
  });

  it('finishes, after kill -9, the task that was running', async () => {
    const receiver = await startListener(() => {});
    onTestFinished(receiver.close);
    const args = ['serve', '--data', scratchFolder(), '--port', '0'];
    const env = {
      WAGGLE_ADMIN_PASSWORD: PASSWORD,
      WAGGLE_MONGO_URL: emptyDatabaseUrl(),
      WAGGLE_OUTBOUND_ALLOW: '127.0.0.1',
    };
    const first = new WaggleProcess(args, env);
    const admin = new Person((await first.link()).origin, 'admin');
    await admin.post('webhooks', { name: 'Chat', url: receiver.url, events: ['depot.added'] });
    await admin.post('depots', { name: 'survivor' });
    await expect.poll(() => receiver.calls).toHaveLength(1);
    await first.stop('SIGKILL');

    receiver.answer = (_call, response) => response.end();
    const second = new WaggleProcess(args, env);
    onTestFinished(() => second.stop());
    await expect.poll(() => receiver.calls[1]?.body, { timeout: 45_000 }).toContain('survivor');
  });
});
