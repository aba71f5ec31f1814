import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync, statSync, utimesSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { contextFor, SYSTEM } from '../../../core/context.ts';
import { packet, section } from '../../../depot/git/protocol/pkt-line.ts';
import { sharedServer } from '../../../testing/test-server.ts';
import { planPruning, pruneDepot } from './prune.ts';

const world = sharedServer();

const inAMinute = () => new Date(Date.now() + 60_000);

async function newDepot(files?) {
  const { depot, tree } = await world.newDepot(files);
  const folder = join(world.app.settings.data, 'depots', `${depot}.git`);
  const entries = (name) => readdirSync(join(folder, name));
  const running = () => entries('waggle-pushes').filter((name) => name.endsWith('.running'));
  return {
    depot,
    tree,
    folder,
    entries,
    has: async (id) => (await tree.attempt(`--git-dir=${folder}`, 'cat-file', '-e', id)).ok,
    quarantines: () => entries('objects').filter((name) => name.startsWith('tmp_')),
    settled: (count = 0) => expect.poll(running).toHaveLength(count),
    prune(before = inAMinute()) {
      const { signal } = new AbortController();
      return pruneDepot(contextFor(world.app, SYSTEM), depot, { before, signal });
    },
    /** A rewrite of `main` is refused only once Git has stored it. */
    async refuse(changed) {
      await tree.git('checkout', '--detach', 'origin/main');
      const commit = await tree.amend('Rewritten', changed);
      expect((await tree.push('refs/heads/main', '--force')).stderr).toContain('is protected');
      return commit;
    },
  };
}

/** Sends half of a push of HEAD, and leaves the request open. */
async function startPush({ depot, tree }) {
  const input = 'HEAD\n';
  const pack = execFileSync('git', ['pack-objects', '--revs', '--stdout', '-q'], {
    cwd: tree.folder,
    input,
  });
  const command = `${'0'.repeat(40)} ${await tree.git('rev-parse', 'HEAD')} refs/heads/half`;
  const push = request(`${world.url}/git/${depot}.git/git-receive-pack`, {
    method: 'POST',
    headers: world.author.headers,
  });
  push.on('error', () => undefined);
  onTestFinished(() => void push.destroy());
  push.write(section(packet(`${command}\0 report-status side-band-64k`)));
  push.write(pack.subarray(0, pack.length / 2));
  return push;
}

describe('a push', () => {
  it('that can be refused unseen stores nothing', async () => {
    const { tree, has } = await newDepot();
    const commit = await tree.commit('Large', { 'large.bin': randomBytes(2 * 2 ** 20) });
    const targets = ['refs/for/mian', 'refs/reviews/999', 'refs/fro/main'];
    const { stderr } = await tree.attempt('push', 'origin', ...targets.map((ref) => `HEAD:${ref}`));
    expect(stderr).toMatch(/for\/mian \(.*has no branch mian/);
    expect(stderr).toMatch(/reviews\/999 \(.*999/);
    expect(stderr).toMatch(/fro\/main \(Push to a branch/);
    expect((await tree.push('refs/for/main', '-o', 'parent=999')).stderr).toContain('999');
    expect(await has(commit)).toBe(false);
  });

  it('holds off pruning while it runs, and leaves nothing when it is cut short', async () => {
    const open = await newDepot();
    const refused = await open.refuse({ 'large.bin': randomBytes(200_000) });
    const push = await startPush(open);
    await expect.poll(open.quarantines).toHaveLength(1);
    await open.settled(1);
    await open.prune();
    expect([await open.has(refused), open.quarantines().length]).toEqual([true, 1]);

    push.destroy();
    await open.settled();
    expect(open.quarantines()).toEqual([]);
    await open.prune();
    expect(await open.has(refused)).toBe(false);
  });
});

describe('pruning', () => {
  it('removes refused objects, loose and packed, but none that history shares', async () => {
    const open = await newDepot({ 'old.txt': 'old\n' });
    const { depot, tree, has, entries } = open;
    const old = await tree.git('rev-parse', 'HEAD:old.txt');
    await tree.commit('Delete', { 'old.txt': null });
    await tree.commit('Later', { 'later.txt': 'later\n' });
    await tree.push('refs/heads/main');
    await open.settled();
    expect(entries('waggle-pushes')).toEqual([]);

    // Git keeps a push of over 100 objects as a pack.
    const many = Object.fromEntries([...Array(110).keys()].map((name) => [name, `${name}\n`]));
    const packed = await open.refuse(many);
    const shared = await tree.git('rev-parse', 'HEAD:7');
    const loose = await open.refuse({ 'old.txt': 'old\n', 'new.txt': 'new\n' });
    await tree.git('checkout', 'main');
    await tree.propose('Seven', { seven: '7\n' });
    mkdirSync(join(open.folder, 'objects', 'tmp_objdir-incoming-killed'));
    await open.settled();

    await open.prune(new Date(Date.now() - 600_000));
    expect([await has(packed), open.quarantines().length]).toEqual([true, 1]);
    await open.prune();
    expect(await Promise.all([packed, loose, old, shared].map(has))).toEqual([
      false,
      false,
      true,
      true,
    ]);
    expect([open.quarantines(), entries('waggle-pushes')]).toEqual([[], []]);
    const [pack] = entries('objects/pack').filter((name) => name.endsWith('.pack'));
    expect(statSync(join(open.folder, 'objects', 'pack', pack)).size).toBeLessThan(100);
    expect(await world.app.depots.findDamage(depot)).toBeNull();
    await tree.git('push', 'origin', `${packed}:refs/heads/again`);
  });

  it('keeps what only a resolution or an intent needs, even if a refused push had it too', async () => {
    const open = await newDepot({ 'a.txt': 'one\n' });
    const { depot, tree, has } = open;
    const review = await tree.propose('Mine', { 'a.txt': 'mine\n' });
    await tree.git('reset', '--hard', 'origin/main');
    await tree.commit('Theirs', { 'a.txt': 'theirs\n' });
    await tree.push('refs/heads/main');
    const [edit] = (await world.author.post(`reviews/${review}/resolve-update`)).edits;
    const { content } = edit.files[0].original;
    const refused = await open.refuse({
      'a.txt': await world.app.depots.open(depot).content(content),
    });
    const intended = await open.refuse({ 'b.txt': 'b\n' });
    const moves = [{ pointer: { kind: 'branch', name: 'b' }, from: null, to: intended }];
    // Nothing but a fetch settles an intent that waits for an upstream.
    const intent = {
      id: 'waiting',
      depot,
      actor: null,
      moves,
      outcomes: [],
      closed: 0,
      request: null,
    };
    await world.app.database.tables.intents.insert({ ...intent, upstream: 'asked' });
    await open.settled();

    await open.prune();
    expect(await Promise.all([refused, edit.base, content, intended].map(has))).toEqual([
      false,
      true,
      true,
      true,
    ]);
  });

  it('is queued for a depot that has leftovers', async () => {
    const open = await newDepot();
    const killed = join(open.folder, 'objects', 'tmp_objdir-incoming-killed');
    mkdirSync(killed);
    utimesSync(killed, 0, 0);
    await planPruning(contextFor(world.app, SYSTEM));
    await expect.poll(open.quarantines).toEqual([]);
  });
});
