import { execFileSync } from 'node:child_process';
import {
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { create, extract } from 'tar';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { Database } from '../../../../models/db/database.ts';
import { remoteAt } from '../../../../models/rules/repositories/depots.ts';
import { contextFor, SYSTEM } from '../../../core/context.ts';
import { Person, upload } from '../../../testing/person.ts';
import { scratchFolder } from '../../../testing/scratch.ts';
import { startGitHost } from '../../../testing/services/upstream.ts';
import { newDatabaseUrl, sharedServer, startTestServer } from '../../../testing/test-server.ts';
import { WaggleProcess } from '../../../testing/waggle-process.ts';
import { WorkTree } from '../../../testing/work-tree.ts';
import { holdDepot } from '../../repositories/index.ts';
import { examine } from '../doctor/index.ts';
import { unpack, verify } from './archive.ts';
import { backUp, planNight, planTidying, restore as restoreTo, writeBackup } from './index.ts';

const world = sharedServer({ backup: { folder: 'backups', keep: 2 } });
const system = ({ app } = world) => contextFor(app, SYSTEM);
const waggle = (...args) => WaggleProcess.run(args);

async function problemsIn(server) {
  const found = [];
  for await (const { subject, problems } of examine(system(server))) {
    if (subject !== 'Disk') found.push(...problems);
  }
  return found;
}

/** As `waggle restore` does it, but in this process. */
async function restore(file, { data, mongo_url = newDatabaseUrl(), overwrite = false }) {
  const database = await Database.connect(mongo_url);
  await restoreTo(file, { data, database, overwrite }).finally(() => database.close());
}

async function attach(review) {
  const { attachments } = await world.author.post('attachments', upload('a.txt', 'Attached'));
  const [{ id }] = attachments;
  await world.author.post(`reviews/${review}/comments`, { body: 'See', attachments: [id] });
  return id;
}

describe('a backup', () => {
  it('made during pushes is whole, and opens elsewhere with Git and MongoDB in step', async () => {
    const { id, depot, tree } = await world.newReview();
    const attachment = await attach(id);
    const other = await world.reviewer.clone(depot);
    const clashing = await other.propose('Add', { 'a.bin': '\0mine' });
    await other.amend('Add first', { 'a.bin': '\0theirs' });
    await other.push('refs/heads/main');
    const [edit] = (await world.author.post(`reviews/${clashing}/resolve-update`)).edits;
    let isBusy = true;
    const pushing = (async () => {
      for (let round = 0; isBusy; round++) {
        await tree.amend('Shout two', { 'file.txt': `${round}\n` });
        expect((await tree.push(`refs/reviews/${id}`)).ok).toBe(true);
      }
    })();
    const folder = scratchFolder();
    const made = await waggle('backup', folder, '--data', world.app.settings.data);
    isBusy = false;
    await pushing;
    const file = join(folder, readdirSync(folder)[0]);
    expect(made).toEqual({ code: 0, output: `${file}\n` });
    expect(statSync(file).mode & 0o777).toBe(0o600);

    const [data, mongo_url] = [scratchFolder(), newDatabaseUrl()];
    const restoreByCommand = (...more) =>
      waggle('restore', file, '--data', data, '--mongo-url', mongo_url, ...more);
    await restore(file, { data, mongo_url });
    expect(JSON.parse(readFileSync(join(data, 'waggle.json')))).not.toHaveProperty('mongo_url');
    expect((await restoreByCommand()).output).toContain(
      'already holds data. --overwrite replaces it.',
    );
    expect(await restoreByCommand('--overwrite')).toMatchObject({ code: 0 });

    const copy = await startTestServer({ mongo_url }, data);
    onTestFinished(copy.stop);
    expect(await problemsIn(copy)).toEqual([]);
    const author = new Person(copy.url, 'author');
    expect((await author.send('GET', `attachments/${attachment}/contents`)).text).toBe('Attached');
    expect(await (await author.clone(depot)).propose('More', { 'b.txt': 'b' })).toBeGreaterThan(id);
    const choice = { base: edit.base, path: 'a.bin', side: 'theirs' };
    await author.send('PUT', `edits/${edit.id}/choice`, choice);
    expect((await author.post(`edits/${edit.id}/save`, { action: 'shelve' })).version).toBe(2);
    await expect(restore(file, { data, mongo_url, overwrite: true })).rejects.toThrow(
      'Stop every one first.',
    );
  });

  it('waits for no lease, and has what was written after it listed the refs', async () => {
    const { id, depot, tree } = await world.newReview();
    const held = await world.newDepot();
    await tree.push('refs/heads/gone');
    const { depots } = world.app;
    const list = depots.snapshot.bind(depots);
    const changed = [depot];
    const spy = vi.spyOn(depots, 'snapshot').mockImplementation(async (name) => {
      const copier = await list(name);
      if (name !== depot) return copier;
      await tree.amend('Shout two', { 'file.txt': 'late\n' });
      await tree.git('push', 'origin', `HEAD:refs/reviews/${id}`, 'HEAD:refs/heads/grüß', ':gone');
      await tree.commit('Later', { 'b.txt': 'b' });
      await tree.push('refs/heads/grüß');
      changed.push((await world.newDepot()).depot);
      return copier;
    });
    onTestFinished(() => spy.mockRestore());
    const [file, data, mongo_url] = [
      join(scratchFolder(), 'backup'),
      scratchFolder(),
      newDatabaseUrl(),
    ];
    await holdDepot(system(), held.depot, () => backUp(system(), file));

    await restore(file, { data, mongo_url });
    const copy = await startTestServer({ mongo_url }, data);
    onTestFinished(copy.stop);
    for (const name of changed) {
      const refsIn = (folder) =>
        tree.git(`--git-dir=${folder}/depots/${name}.git`, 'show-ref', '--head');
      expect(await refsIn(data)).toBe(await refsIn(world.app.settings.data));
    }
    expect(await problemsIn(copy)).toEqual([]);
    expect(await world.app.database.tables.moveJournal.count({})).toBe(0);
  });

  it('holds a shallow depot and a SHA-256 one, which take new work once restored', async () => {
    const original = await startTestServer();
    onTestFinished(original.stop);
    const [deep, shallow, wide] = [await WorkTree.init(), new WorkTree('a'), new WorkTree('b')];
    for (const name of ['first', 'second']) await deep.commit(name, { [name]: name });
    await shallow.git('clone', '--depth=1', `file://${deep.folder}`, '.');
    await wide.git('init', '--object-format=sha256', '--initial-branch=main');
    await wide.commit('second', { second: 'second' });
    const admin = new Person(original.url, 'admin');
    for (const [name, { folder }] of Object.entries({ shallow, wide })) {
      await admin.post('depots', { name, source: folder });
      await expect
        .poll(async () => (await admin.get(`depots/${name}`)).depots[0].status)
        .toBe('ready');
    }

    await original.app.depots.checkRemote(remoteAt(admin.remote('wide')));

    const [file, data] = [join(scratchFolder(), 'backup'), scratchFolder()];
    await backUp(system(original), file);
    const mongo_url = newDatabaseUrl();
    await restore(file, { data, mongo_url });
    const copy = await startTestServer({ mongo_url }, data);
    onTestFinished(copy.stop);
    const restored = new Person(copy.url, 'admin');
    for (const name of ['shallow', 'wide']) {
      const tree = await WorkTree.clone(restored.remote(name), 'admin');
      const id = await tree.propose('Later', { second: 'later' });
      expect((await restored.move(id, 'approved:commit')).status, name).toBe(200);
    }
    expect(await problemsIn(copy)).toEqual([]);
  });

  it('that lacks an object fails in words, and rotates no older one out', async () => {
    const server = await startTestServer({ backup: { folder: 'backups', keep: 1 } });
    onTestFinished(server.stop);
    const { data } = server.app.settings;
    const admin = new Person(server.url, 'admin');
    const tree = await admin.addDepotFor(admin, 'worn', { 'a.txt': 'a' });
    const blob = await tree.git('rev-parse', 'HEAD:a.txt');
    rmSync(join(data, 'depots/worn.git/objects', blob.slice(0, 2), blob.slice(2)));
    const old = 'waggle-20200101T030000Z.tar.gz';
    mkdirSync(join(data, 'backups'));
    writeFileSync(join(data, 'backups', old), '');

    const night = writeBackup.run(system(server), {}, new AbortController().signal);
    await expect(night).rejects.toThrow('The depot worn cannot be backed up');
    expect(readdirSync(join(data, 'backups'))).toEqual([old]);
    expect(await problemsIn(server)).toEqual([expect.stringContaining('missing')]);
  });

  it('that is cut short or altered is refused, and nothing is restored', async () => {
    const [folder, parts, data] = [scratchFolder(), scratchFolder(), scratchFolder()];
    const [whole, cut, altered] = ['whole', 'cut', 'altered'].map((name) => join(folder, name));
    await backUp(system(), whole);
    writeFileSync(cut, readFileSync(whole).subarray(0, -2000));
    await extract({ file: whole, cwd: parts });
    writeFileSync(join(parts, 'database/users.bson'), '');
    await create({ file: altered, cwd: parts, gzip: true }, readdirSync(parts));

    await expect(verify(cut)).rejects.toThrow('could not be restored');
    await expect(verify(altered)).rejects.toThrow('users.bson is not as it was written');
    await expect(restore(cut, { data })).rejects.toThrow('is not a whole Waggle backup');
    await expect(restore(altered, { data })).rejects.toThrow('users.bson is not as it was written');
    expect(readdirSync(data)).toEqual([]);
  });

  it('holds the key of stored secrets, even where that is a symbolic link', async () => {
    const [vault, parts] = [scratchFolder(), scratchFolder()];
    const [key, file] = [join(world.app.settings.data, 'secret-key'), join(vault, 'backup')];
    await world.app.secrets.seal('test', 'The first secret makes the key');
    renameSync(key, join(vault, 'key'));
    symlinkSync(join(vault, 'key'), key);

    await backUp(system(), file);
    await unpack(file, parts);
    expect(readFileSync(join(parts, 'secret-key'))).toEqual(readFileSync(key));
  });

  it("holds the directory's authorities file, which its copy uses if the original is gone", async () => {
    const [vault, data] = [scratchFolder(), scratchFolder()];
    const [ca_file, file] = [join(vault, 'ca.pem'), join(vault, 'backup')];
    writeFileSync(ca_file, 'A certificate');
    const ldap = { url: 'ldaps://127.0.0.1', user_base: 'dc=example', ca_file };
    const original = await startTestServer({ ldap });
    onTestFinished(original.stop);
    await backUp(system(original), file);
    rmSync(ca_file);

    await restore(file, { data });
    const restored = JSON.parse(readFileSync(join(data, 'waggle.json'))).ldap;
    expect(restored.url).toBe(ldap.url);
    expect(readFileSync(join(data, restored.ca_file), 'utf8')).toBe('A certificate');
  });

  it('holds each of two equal files that a tool has made one, by a hard link', async () => {
    const { id } = await world.newReview();
    const names = [await attach(id), await attach(id)].map((number) => `attachments/${number}`);
    const [first, second] = names.map((name) => join(world.app.settings.data, name));
    rmSync(second);
    linkSync(first, second);

    const file = join(scratchFolder(), 'backup');
    await backUp(system(), file);
    const { files } = await unpack(file, scratchFolder());
    expect(Object.keys(files)).toEqual(expect.arrayContaining(names));
  });

  it("waits for no mirror's upstream, and its copy settles the push that was cut off", async () => {
    const host = await startGitHost();
    onTestFinished(() => host.close());
    const { name, settings } = await host.addRepository();
    await world.admin.post('mirrors', { name, ...settings });
    await expect
      .poll(async () => (await world.admin.get('mirrors')).mirrors[0].fetched)
      .toBeTruthy();
    const tree = await world.author.clone(name);
    const id = await tree.propose('Reviewed', { 'a.txt': 'a' });
    host.afterPush = (response) => {
      host.intercept = (_request, next) => next.destroy();
      response.destroy();
    };
    expect((await world.admin.move(id, 'approved:commit', 'Reworded')).text).toContain('cut off');

    const [file, data, mongo_url] = [
      join(scratchFolder(), 'backup'),
      scratchFolder(),
      newDatabaseUrl(),
    ];
    await backUp(system(), file);
    Object.assign(host, { intercept: null, afterPush: null });
    await world.admin.call('DELETE', `depots/${name}/mirror`);

    await restore(file, { data, mongo_url });
    const copy = await startTestServer({ mongo_url }, data);
    onTestFinished(copy.stop);
    const author = new Person(copy.url, 'author');
    await author.post(`depots/${name}/mirror/fetch`);
    expect(await author.review(id)).toMatchObject({ pending: false, state: 'approved' });
    expect(await problemsIn(copy)).toEqual([]);
  });

  it('is written once a night, when depots are tidied too, and only the newest stay', async () => {
    const { depot } = await world.newDepot();
    const { data } = world.app.settings;
    const { leases, tasks } = world.app.database.tables;
    const folder = join(data, 'backups');
    mkdirSync(folder);
    const old = ['mine.tar.gz', 'waggle-20200101T030000Z.tar.gz', 'waggle-20200102T030000Z.tar.gz'];
    for (const name of old) writeFileSync(join(folder, name), '');

    await leases.update({ id: 'nightly work' }, { $set: { until: new Date(0) } });
    await Promise.all([planNight(system()), planNight(system())]);
    await expect.poll(() => tasks.count({ type: { $in: ['backup.write', 'depot.tidy'] } })).toBe(0);
    expect(readdirSync(folder).sort()).toEqual([old[0], old[2], expect.stringMatching(/^waggle-/)]);
    expect(readdirSync(join(data, `depots/${depot}.git/objects/info`))).toContain('commit-graph');
    expect(await problemsIn(world)).toEqual([]);
  });
});

describe('a depot that has grown', () => {
  it('is packed by no push, and only once its lease is free', async () => {
    const { depot, tree } = await world.newDepot();
    const folder = join(world.app.settings.data, `depots/${depot}.git`);
    const packs = () => readdirSync(join(folder, 'objects/pack')).filter((name) => /k$/.test(name));
    const blob = (index) => `blob\ndata ${`${index}`.length}\n${index}\ncheckpoint\n`;
    execFileSync('git', ['-c', 'fastimport.unpackLimit=0', 'fast-import', '--quiet'], {
      cwd: folder,
      input: Array.from({ length: 60 }, (_, index) => blob(index)).join(''),
    });
    // Or it would go on after the push, and the test could not tell.
    await tree.git(`--git-dir=${folder}`, 'config', 'gc.autoDetach', 'false');
    await tree.commit('More', { 'b.txt': 'b' });
    await tree.push('refs/heads/main');
    expect(packs()).toHaveLength(60);

    const { leases, tasks } = world.app.database.tables;
    await holdDepot(system(), depot, async () => {
      await planTidying(system());
      await expect.poll(() => leases.count({ id: 'backup' })).toBe(1);
      expect(packs()).toHaveLength(60);
    });
    await expect.poll(() => tasks.count({ type: 'depot.tidy' })).toBe(0);
    expect(packs()).toHaveLength(1);
    expect(readFileSync(join(folder, 'packed-refs'), 'utf8')).toContain('refs/heads/main');
  });
});

describe('waggle doctor', () => {
  it('names a lost ref, a lost attachment and a branch moved behind the server', async () => {
    const { id, depot, tree } = await world.newReview();
    const { data } = world.app.settings;
    rmSync(join(data, 'attachments', `${await attach(id)}`));
    const inDepot = (...args) => tree.git(`--git-dir=${data}/depots/${depot}.git`, ...args);
    await inDepot('update-ref', 'refs/heads/main', `refs/reviews/${id}/1`);
    await inDepot('update-ref', '-d', `refs/reviews/${id}/1`);

    const { code, output } = await waggle('doctor', '--data', data);
    expect(code).toBe(1);
    expect(output).toMatch(
      /ok {4}Git's receive hook\nFAIL {2}Attachments\n +Attachment \d+ is missing/,
    );
    expect(output).toContain(`refs/reviews/${id}/1 should be`);
    expect(output).toMatch(/The branch main is at \w+, which has no change number/);
  });
});
