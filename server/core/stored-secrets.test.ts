import { createHash } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { sealCalls } from '../../models/db/migrations/sealed-calls.ts';
import { scratchFolder } from '../testing/scratch.ts';
import { startListener } from '../testing/services/listener.ts';
import { newDatabaseUrl, sharedServer, startTestServer } from '../testing/test-server.ts';
import { invalidate } from './revisions.ts';
import { KEY_FILE } from './secrets.ts';

const world = sharedServer({ outbound: { allow: ['127.0.0.1'] }, log_level: 'silent' });
const listener = await startListener((_call, response) => response.end('MARKER in the reply'));
afterAll(listener.close);

const url = `${listener.url}/MARKER/{branch}`;
const headers = [{ name: 'X-MARKER', value: 'MARKER' }];
const definition = { name: 'Unit', url, body: 'key=MARKER', headers, iterate: true };
const calls = {
  tests: { enabled: false, url, postBody: 'MARKER', postFormat: 'url' },
  deploy: { enabled: false, url },
};
const webhook = { name: 'Hook', url, headers, events: ['depot.added'] };
const mail = { smtp_url: 'smtp://bee@127.0.0.1:1', smtp_password: 'MARKER' };
const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const ids = {};

/** With keys for retries, which store each result. */
async function saveSecrets(admin) {
  const post = async (path, body) =>
    (await admin.send('POST', path, body, { 'Idempotency-Key': path })).json.data[path][0];
  await admin.call('PATCH', 'settings', { mail });
  return {
    test: (await post('testdefinitions', definition)).id,
    project: (await post('projects', { name: 'Calls', members: ['admin'], ...calls })).id,
    webhook: await post('webhooks', webhook),
  };
}

async function collectionsWithSecrets() {
  const { native } = world.app.database;
  const found = [];
  for (const { name } of await native.listCollections().toArray()) {
    const text = JSON.stringify(await native.collection(name).find().toArray());
    const secrets = ['MARKER', 'whsec_', listener.url, sha256(url)];
    if (secrets.some((secret) => text.includes(secret))) found.push(name);
  }
  return found.sort();
}

async function expectAllToOpen() {
  const { admin, app } = world;
  expect((await admin.get(`testdefinitions/${ids.test}`)).testdefinitions).toMatchObject([
    { ...definition, headers: { 'X-MARKER': 'MARKER' } },
  ]);
  expect((await admin.get(`projects/${ids.project}`)).projects).toMatchObject([calls]);
  expect((await admin.get(`webhooks/${ids.webhook.id}`)).webhooks).toMatchObject([webhook]);
  expect((await admin.get('deliveries/1')).exchange.reply.body).toContain('in the reply');
  const { chosen } = (await app.database.tables.installation.findOne({})).settings;
  expect(app.configuration.combine(chosen).mail.smtp_url).toContain('bee:MARKER@');
}

describe('the secrets of calls and of the mail server', () => {
  it('are nowhere in the database, and open for their owners', async () => {
    Object.assign(ids, await saveSecrets(world.admin));
    await world.admin.post('depots', { name: 'news' });
    await expect.poll(async () => (await world.admin.get('deliveries/1')).exchange).not.toBeNull();
    expect(await collectionsWithSecrets()).toEqual([]);
    await expectAllToOpen();
  });

  it('are encrypted by the upgrade, with their copies, also when it runs twice', async () => {
    const { native: db } = world.app.database;
    const { exchange } = await world.admin.get('deliveries/1');
    const revert = (name, filter, $set, ...gone) =>
      db.collection(name).updateOne(filter, {
        $set,
        $unset: Object.fromEntries([...gone, 'none'].map((key) => [key, 1])),
      });
    const under = (prefix, fields) =>
      Object.fromEntries(Object.entries(fields).map(([key, value]) => [`${prefix}.${key}`, value]));
    await revert(
      'testDefinitions',
      { id: ids.test },
      definition,
      'sealed',
      'isTrusted',
      'iteratesOver',
    );
    await revert('projects', { id: ids.project }, calls);
    await revert(
      'webhooks',
      { id: ids.webhook.id },
      { url, headers, secret: ids.webhook.secret },
      'sealed',
    );
    await revert('deliveries', { id: 1 }, { exchange });
    await revert(
      'installation',
      {},
      { 'settings.chosen.0.value': 'smtp://bee:MARKER@127.0.0.1:1' },
    );
    await revert(
      'events',
      { type: 'project.added', at: { $gt: new Date(0) } },
      under('data.project', calls),
    );
    await revert('requests', { id: 'admin:projects' }, under('result', calls));
    await revert(
      'requests',
      { id: 'admin:testdefinitions' },
      under('result', definition),
      'result.sealed',
    );
    await revert(
      'audit',
      { kind: 'test', 'facts.field': 'url' },
      { 'facts.$.values': [sha256(url)] },
    );
    expect(await collectionsWithSecrets()).toHaveLength(8);

    const { secrets } = world.app;
    for (const _run of [1, 2]) await sealCalls(db, secrets.seal.bind(secrets));
    await invalidate(world.app.database.tables, 'directory', 'webhooks');
    expect(await collectionsWithSecrets()).toEqual([]);
    await expectAllToOpen();
    expect(await db.collection('testDefinitions').findOne({ id: ids.test })).toMatchObject({
      isTrusted: true,
      iteratesOver: 'branch',
    });

    await world.admin.call('PUT', `testdefinitions/${ids.test}`, { ...definition, body: 'other' });
    const [{ changes }] = (await world.admin.get('audit?kind=test')).entries;
    expect(changes.map(({ field }) => field)).toEqual(['body']);
  });

  it('can be typed again once the key is lost', async () => {
    const [config, data] = [{ mongo_url: newDatabaseUrl(), log_level: 'silent' }, scratchFolder()];
    const first = await startTestServer(config, data);
    const { project } = await saveSecrets(first.admin).finally(first.stop);
    rmSync(join(data, KEY_FILE));

    const { admin, stop } = await startTestServer(config, data);
    onTestFinished(stop);
    expect((await admin.get('settings')).settings.mail.smtp_url).toBe('');
    expect((await admin.get('projects')).projects).toMatchObject([{ deploy: { url: '' } }]);
    expect((await admin.call('PATCH', `projects/${project}`, calls)).projects).toMatchObject([
      calls,
    ]);
  });
});
