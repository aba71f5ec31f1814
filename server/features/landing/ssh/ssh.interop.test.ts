import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { runProgram } from '../../../core/launch.ts';
import { newKeyPair } from '../../../testing/ssh.ts';
import { sharedServer } from '../../../testing/test-server.ts';
import { WorkTree } from '../../../testing/work-tree.ts';

const world = sharedServer({ ssh: { port: 0 } });
const pairs = {};

async function addKey(person, ...options) {
  const pair = newKeyPair(...options);
  return { ...pair, stored: (await person.post('keys', { key: pair.key })).keys[0] };
}

beforeAll(async () => {
  pairs.author = await addKey(world.author);
  pairs.reviewer = await addKey(world.reviewer, '-t', 'rsa', '-b', '2048');
});

async function cloneAs(user, depot, ...settings) {
  const tree = new WorkTree(user);
  const { sshUrl } = (await world.admin.get(`depots/${depot}`)).depots[0];
  const config = [`core.sshCommand=${pairs[user].ssh.join(' ')}`, ...settings];
  await tree.git('clone', ...config.flatMap((one) => ['-c', one]), sshUrl, '.');
  return tree;
}

async function ssh({ ssh: [command, ...options] }, ...args) {
  const ran = await runProgram({
    command,
    args: [...options, world.app.sshAddress, ...args],
    env: process.env,
  });
  return { code: ran.code, said: ran.output + ran.errors };
}

describe('Git over SSH', () => {
  it.each([0, 2])('pushes and fetches in protocol %i, and hides private work', async (version) => {
    const { depot } = await world.newProject({ private: true, members: ['author'] });
    const tree = await cloneAs('author', depot);
    const outsider = await cloneAs('reviewer', depot);
    const fetch = (...args) =>
      outsider.attempt('-c', `protocol.version=${version}`, 'fetch', ...args);

    await tree.commit('Large', { 'large.bin': randomBytes(5 * 2 ** 20) });
    await tree.git('push', 'origin', 'HEAD:refs/heads/topic');
    // Enough for several rounds of negotiation.
    await outsider.git(
      'rebase',
      '--root',
      '--exec',
      'for n in $(seq 40); do git commit -qm $n --allow-empty; done',
    );
    expect(await fetch('origin')).toMatchObject({ ok: true });
    expect(await outsider.git('rev-parse', 'origin/topic')).toBe(
      await tree.git('rev-parse', 'HEAD'),
    );
    expect(await fetch('--depth=1', 'origin', 'topic')).toMatchObject({ ok: true });

    const id = await tree.propose('Secret', { 'secret.txt': 'x\n' });
    expect(await tree.git('-c', `protocol.version=${version}`, 'ls-remote')).toContain(
      `reviews/${id}/1`,
    );
    expect(await outsider.git('-c', `protocol.version=${version}`, 'ls-remote')).not.toContain(
      'reviews/',
    );
    expect((await fetch('origin', await tree.git('rev-parse', 'HEAD'))).stderr).toContain(
      'not our ref',
    );

    expect((await outsider.attempt('push', 'origin', ':main')).stderr).toContain('is protected');
    await outsider.git('push', 'origin', ':topic');
    expect((await tree.push('refs/for/mian')).stderr).toContain('has no branch mian');
    expect((await tree.attempt('push', 'origin', 'origin/main:main')).stderr).toContain(
      'up-to-date',
    );
  });

  it('carries large files, also to and from a mirror with its deploy key', async () => {
    const { depot } = await world.newDepot();
    const tree = await cloneAs('author', depot);
    await tree.git('lfs', 'install', '--local');
    await tree.git('lfs', 'track', '*.bin');
    await tree.commit('Large', { 'a.bin': 'first' });
    await tree.git('push');

    const mirror = { name: 'follower', url: await tree.git('remote', 'get-url', 'origin') };
    await expect(world.admin.post('mirrors', mirror)).rejects.toThrow(
      "did not accept Waggle's key",
    );
    await world.author.post('keys', await world.admin.post('mirrors/keys', { name: mirror.name }));
    await world.admin.post('mirrors', mirror);
    await expect
      .poll(async () => (await world.admin.get('mirrors')).mirrors[0].fetched)
      .toBeTruthy();

    const other = await cloneAs('reviewer', 'follower');
    await other.git('lfs', 'install', '--local');
    await other.git('lfs', 'pull');
    expect(readFileSync(join(other.folder, 'a.bin'), 'utf8')).toBe('first');
    await other.commit('More', { 'b.bin': 'second' });
    await other.git('push');
    await tree.git('pull');
    expect(readFileSync(join(tree.folder, 'b.bin'), 'utf8')).toBe('second');
  });

  it('runs nothing but Git, and names what is wrong', async () => {
    const refusal = { code: 1, said: expect.stringContaining('signed in as author. Only Git') };
    expect(await ssh(pairs.author, '-T')).toEqual(refusal);
    expect(await ssh(pairs.author, 'echo ran')).toEqual(refusal);
    expect((await ssh(pairs.author, "git-upload-pack '/nowhere.git'; echo ran")).said).toMatch(
      /^Waggle: There is no depot/,
    );
    expect((await ssh(pairs.author, '-s', 'sftp')).said).toContain('subsystem request failed');
    expect((await ssh(newKeyPair(), 'true')).said).toContain('Permission denied (publickey)');
  });

  it('ends with the removal of its key, or the disabling of its account', async () => {
    const leaver = await world.admin.addUser('leaver');
    const [removed, kept] = [await addKey(leaver), await addKey(leaver, '-t', 'ecdsa')];
    const { header, href } = JSON.parse(
      (await ssh(removed, `git-lfs-authenticate ${(await world.newDepot()).depot} download`)).said,
    );
    const listLocks = async () => (await fetch(`${href}/locks`, { headers: header })).status;
    expect(await listLocks()).toBe(200);
    const upload = await fetch(`${href}/objects/${'0'.repeat(64)}`, {
      method: 'PUT',
      headers: header,
    });
    expect(upload.status).toBe(403);

    await leaver.call('DELETE', `keys/${removed.stored.id}`);
    expect([
      await listLocks(),
      (await ssh(removed, '-T')).code,
      (await ssh(kept, '-T')).code,
    ]).toEqual([401, 255, 1]);
    await world.admin.post('users/leaver/disable');
    expect((await ssh(kept, '-T')).code).toBe(255);
  });
});

describe('a key', () => {
  it("has OpenSSH's fingerprint, and is refused by name if it is bad or known", async () => {
    const { file, key, stored } = pairs.author;
    expect(String(execFileSync('ssh-keygen', ['-lf', file]))).toContain(
      `${stored.fingerprint} ${stored.name}`,
    );
    for (const [given, reason] of [
      [`\uFEFF${key.trim()}\r\n`, 'Another account has this key'],
      [pairs.reviewer.key, 'You have this key'],
      [readFileSync(file, 'utf8'), 'Is a private key'],
      [key.slice(0, 50), 'Is damaged'],
      [key + key, 'Must be one line'],
      [`from="10.0.0.1" ${key}`, 'cannot obey the options'],
      ['hello', 'Is not an SSH key'],
      [newKeyPair('-t', 'rsa', '-b', '1024').key, 'at least 2048 bits'],
    ]) {
      await expect(world.reviewer.post('keys', { key: given })).rejects.toThrow(reason);
    }
  });

  it('verifies the commits that its own account signs with it, and no others', async () => {
    const { tree } = await world.newDepot();
    await tree.git('config', 'gpg.format', 'ssh');
    const more = [
      await addKey(world.author, '-t', 'ecdsa', '-b', '521'),
      await addKey(world.author, '-t', 'rsa', '-b', '2048'),
    ];
    for (const { file } of [pairs.author, ...more, pairs.reviewer]) {
      await tree.commit('Signed', { 'a.txt': file }, `--gpg-sign=${file}`);
    }
    await tree.commit('Signed', {}, `--gpg-sign=${pairs.author.file}`);
    const forged = (await tree.git('cat-file', 'commit', 'HEAD')).replace(/Signed$/, 'Forged\n');
    const made = execFileSync('git', ['hash-object', '-wt', 'commit', '--stdin'], {
      cwd: tree.folder,
      input: forged,
    });
    await tree.git('reset', String(made).trim());

    const { review } = await tree.push('refs/for/main');
    const { commits } = await world.visitor.get(`reviews/${review}/commits`);
    expect(commits.map(({ verifiedAs }) => verifiedAs)).toEqual([
      'author',
      'author',
      'author',
      undefined,
      undefined,
    ]);
  });
});
