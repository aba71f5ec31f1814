import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { packet, section } from '../../../depot/git/protocol/pkt-line.ts';
import { lfsPath, objectOf, pointerTo, storeLarge } from '../../../testing/large-files.ts';
import { sharedServer } from '../../../testing/test-server.ts';
import { numbered, WorkTree } from '../../../testing/work-tree.ts';

const world = sharedServer();
const SECRET = numbered(200, 'hush');
const LARGE = 'a large secret';
const NOTHING = '1234567890'.repeat(4);
const scene = {};

async function idsAt(tree, path: string) {
  const [commit, folder, file] = (
    await tree.git('rev-parse', 'HEAD', 'HEAD^{tree}', `HEAD:${path}`)
  ).split('\n');
  return { commit, folder, file };
}

/** A depot whose folder `secret` is a private project's. The reviewer is an outsider. */
beforeAll(async () => {
  const { depot, tree } = await world.newDepot({ 'open.txt': 'first\n', sparse: '/open.txt\n' });
  const old = await idsAt(tree, 'open.txt');
  await tree.commit('Second', { 'open.txt': 'second\n' });
  await tree.push('main');
  const branches = [{ name: 'Main', paths: `//${depot}/main/secret/...` }];
  await world.admin.post('projects', {
    name: 'Hush',
    private: true,
    members: ['author'],
    branches,
  });

  const large = await storeLarge(world.author, depot, LARGE);
  const files = { 'secret/plan.txt': SECRET, 'secret/big.bin': large, 'same.txt': 'in both\n' };
  const review = await tree.propose('Private', files);
  const hidden = await idsAt(tree, 'secret/plan.txt');
  await tree.git('checkout', '--detach', 'origin/main');
  await tree.commit('Public, first', { 'same.txt': 'in both\n' });
  const shared = await idsAt(tree, 'same.txt');
  const open = await tree.propose('Public', { 'same.txt': null, 'new.txt': 'new\n' });
  await tree.git('checkout', '--detach', 'origin/main');
  await tree.commit('Rewritten', { 'gone.txt': 'gone\n' });
  const dropped = await idsAt(tree, 'gone.txt');
  await tree.push('refs/heads/topic');
  await tree.git('push', 'origin', ':topic');
  Object.assign(scene, { depot, tree, review, open, old, hidden, shared, dropped });
});

async function fetchById(person, id: string, version: number) {
  const tree = await WorkTree.init();
  const remote = person.remote(scene.depot);
  const { ok, stderr } = await tree.attempt(
    '-c',
    `protocol.version=${version}`,
    'fetch',
    remote,
    id,
  );
  return ok || stderr.replaceAll(id, '<id>');
}

/** One request of Git's protocol, by the outsider. */
async function ask(command: string | null, ...lines: string[]) {
  const start = command ? [packet(`command=${command}\n`), Buffer.from('0001')] : [];
  const packets = lines.map((line) => (line === '' ? section() : packet(`${line}\n`)));
  const path = `/git/${scene.depot}.git/git-upload-pack`;
  const headers = command ? { 'Git-Protocol': 'version=2' } : {};
  return (await world.reviewer.send('POST', path, section(...start, ...packets), headers)).text;
}

describe('a fetch by id', () => {
  it.each([0, 2])('in protocol %i refuses a hidden object as a missing one', async (version) => {
    const missing = await fetchById(world.reviewer, NOTHING, version);
    expect(missing).toContain('not our ref');
    for (const id of Object.values(scene.hidden)) {
      expect(await fetchById(world.reviewer, id, version)).toBe(missing);
    }
    expect(await fetchById(world.visitor, scene.hidden.commit, version)).not.toBe(true);
    expect(await fetchById(world.author, scene.hidden.commit, version)).toBe(true);
  });

  it('serves history, visible reviews and what a rewrite dropped', async () => {
    const ids = [scene.old, scene.shared, scene.dropped].flatMap(Object.values);
    expect(await ask('fetch', ...ids.map((id) => `want ${id}`), 'done')).toContain('PACK');
    expect(await fetchById(world.visitor, `refs/reviews/${scene.open}/1`, 2)).toBe(true);
  });

  it('tells nothing through the other lines that name an object or a ref', async () => {
    const want = `want ${scene.shared.commit}`;
    const requests = (id: string, ref: string) => [
      ['fetch', want, `have ${id}`],
      ['fetch', `want ${id.toUpperCase()}`, 'done'],
      ['fetch', want, 'no-progress', `shallow ${id}`, 'deepen 2147483647', 'done'],
      ['fetch', want, 'no-progress', `deepen-not ${ref}`, 'done'],
      ['fetch', want, 'no-progress', `filter sparse:oid=${ref}:secret/plan.txt`, 'done'],
      ['object-info', 'size', `oid ${id}`],
      [null, `${want} multi_ack_detailed`, '', `have ${id}`],
    ];
    const answers = (id: string, ref: string) =>
      Promise.all(
        requests(id, ref).map(async (request) => {
          const text = (await ask(...request)).replaceAll(id, '').replaceAll(ref, '');
          // How a pack is cut into packets is a matter of timing.
          return [text.split('packfile')[0], text.includes('PACK')];
        }),
      );
    expect(await answers(scene.hidden.commit, `reviews/${scene.review}/1`)).toEqual(
      await answers(NOTHING, 'reviews/0/1'),
    );
  });

  it.each([0, 2])('lets partial and shallow clones work in protocol %i', async (version) => {
    const tree = new WorkTree('reviewer');
    const options = ['-c', `protocol.version=${version}`, '--filter=tree:0', '--depth=1'];
    await tree.git('clone', ...options, world.reviewer.remote(scene.depot), '.');
    await tree.git('fetch', '--deepen=1');
    expect(await tree.git('show', 'HEAD~:open.txt')).toBe('first');
    await tree.git('fetch', 'origin', `refs/reviews/${scene.open}/1`);
    expect(await tree.git('show', 'FETCH_HEAD:new.txt')).toBe('new');
    expect(await tree.git('ls-remote')).not.toContain(`refs/reviews/${scene.review}/`);
    await tree.commit('From a part', { 'part.txt': `${version}\n` });
    expect((await tree.push(`refs/heads/part${version}`)).ok).toBe(true);
  });

  it("takes a sparse filter from a branch's file", async () => {
    const filter = 'filter sparse:oid=main:sparse';
    expect(await ask('fetch', `want ${scene.old.commit}`, filter, 'done')).toContain('PACK');
  });
});

it.each(['upload', 'receive'])('refuses a broken request to %s-pack', async (service) => {
  const path = `/git/${scene.depot}.git/git-${service}-pack`;
  for (const headers of [{}, { 'Content-Encoding': 'gzip' }]) {
    expect((await world.reviewer.send('POST', path, 'not packets', headers)).status).toBe(400);
  }
});

it('packs the refs of many reviews', async () => {
  const { depot, tree, id } = await world.newReview();
  const commit = await tree.git('rev-parse', 'HEAD');
  const moves = Array.from({ length: 100 }, (_, n) => ({
    pointer: { kind: 'version', review: 9000 + n, version: 1 },
    from: null,
    to: commit,
  }));
  await world.app.depots.open(depot).movePointers(moves);
  const packed = join(world.app.settings.data, 'depots', `${depot}.git`, 'packed-refs');
  expect(readFileSync(packed, 'utf8')).toContain('refs/reviews/9099/1');
  expect(await tree.remoteHead(`refs/reviews/${id}/1`)).toBe(commit);
});

describe('a push by an outsider', () => {
  /** Sends just these objects, from a clone that has the hidden ones too. */
  async function pushOnly(tip: string, objects: string[], ...options: string[]) {
    const pack = execFileSync('git', ['pack-objects', '-q', '--stdout', ...options], {
      cwd: scene.tree.folder,
      input: objects.map((id) => `${id}\n`).join(''),
    });
    const command = section(packet(`${'0'.repeat(40)} ${tip} refs/heads/mine\0 report-status`));
    const path = `/git/${scene.depot}.git/git-receive-pack`;
    return (await world.reviewer.send('POST', path, Buffer.concat([command, pack]))).text;
  }

  it('cannot build on a hidden commit, folder or file that it does not hold', async () => {
    const { tree, hidden, old } = scene;
    const missing = await pushOnly(NOTHING, []);
    expect(missing).toContain('ng refs/heads/mine');
    const child = await tree.git('commit-tree', '-m', 'Child', '-p', hidden.commit, old.folder);
    const copy = await tree.git('commit-tree', '-m', 'Copy', hidden.folder);
    await tree.git('checkout', '--detach', 'origin/main');
    await tree.commit('Same file', { 'mine.txt': SECRET });
    const same = await idsAt(tree, 'mine.txt');

    expect(await pushOnly(hidden.commit, [])).toBe(missing);
    expect(await pushOnly(child, [child])).toBe(missing);
    expect(await pushOnly(copy, [copy])).toBe(missing);
    expect(await pushOnly(same.commit, [same.commit, same.folder])).toBe(missing);
  });

  it("cannot take a hidden file for a delta's base", async () => {
    const { tree, hidden } = scene;
    await tree.git('checkout', '--detach', hidden.commit);
    const files = {
      'secret/plan.txt': `${SECRET}more\n`,
      'secret/big.bin': null,
      'same.txt': null,
    };
    await tree.commit('Longer', files);
    const root = await tree.git('commit-tree', '-m', 'Root', 'HEAD^{tree}');
    const edge = ['HEAD', root, `^${hidden.commit}`];
    expect(await pushOnly(root, edge, '--revs', '--thin')).toBe(await pushOnly(NOTHING, []));
  });

  it('may hold a file that hidden work has too, and build on a visible review', async () => {
    const { tree, depot } = await world.newProject({ private: true });
    await tree.propose('Private', { 'file.txt': SECRET });
    const own = await world.reviewer.clone(depot);
    await own.commit('Mine', { 'mine.txt': SECRET });
    expect((await own.push('refs/heads/mine')).ok).toBe(true);
    // Past 1 MB, Git first sends an empty request, and then streams the real one.
    await own.commit('Thin', { 'mine.txt': `${SECRET}more\n`, 'big.bin': randomBytes(1_500_000) });
    expect((await own.push('refs/heads/mine', '-o', 'new')).ok).toBe(true);

    const other = await world.reviewer.clone(scene.depot);
    await other.git('fetch', 'origin', `refs/reviews/${scene.open}/1`);
    await other.git('checkout', 'FETCH_HEAD');
    await other.commit('On top', { 'top.txt': 'top\n' });
    expect((await other.push(`refs/reviews/${scene.open}`)).ok).toBe(true);
  });
});

describe('the API', () => {
  const calls = (id: string) => [
    `contents/${id}`,
    `matches?text=hush&ids=${id}`,
    ...['left', 'right', 'leftBase', 'rightBase'].map((side) => `diff?${side}=${id}`),
  ];
  const answers = (person, id: string, depot = scene.depot) =>
    Promise.all(
      calls(id).map(async (call) => {
        const { status, text } = await person.send('GET', `depots/${depot}/${call}`);
        return status === 200 || `${status} ${text.replace(id, '')}`;
      }),
    );

  it('refuses a hidden content as a missing one, also after an insider has read it', async () => {
    await world.author.get(`reviews/${scene.review}/files`);
    expect(new Set(await answers(world.author, scene.hidden.file))).toEqual(new Set([true]));
    const missing = await answers(world.visitor, NOTHING);
    expect(missing).not.toContain(true);
    expect(await answers(world.visitor, scene.hidden.file)).toEqual(missing);
    for (const { file } of [scene.old, scene.shared, scene.dropped]) {
      expect(new Set(await answers(world.visitor, file))).toEqual(new Set([true]));
    }
  });

  it('serves the diffs of a listed review without walking any history', async () => {
    const { files } = await world.visitor.get(`reviews/${scene.open}/files`);
    const spy = vi.spyOn(world.app.depots.open(scene.depot).reachability, 'unpublished');
    onTestFinished(() => spy.mockRestore());
    await world.visitor.get(`depots/${scene.depot}/diff?right=${files[0].right.id}`);
    expect(spy.mock.calls.flat(2)).toEqual([]);
  });

  it('hides a shelf of a private project that was deleted', async () => {
    const { depot, tree, project } = await world.newProject({ private: true });
    await tree.commit('Shelved', { 'file.txt': SECRET });
    await tree.push('refs/shelve/main');
    await world.admin.call('DELETE', `projects/${project}`);
    const { file } = await idsAt(tree, 'file.txt');
    expect(await answers(world.reviewer, file, depot)).not.toContain(true);
    expect(new Set(await answers(world.author, file, depot))).toEqual(new Set([true]));
  });

  it('serves nothing of an obliterated review', async () => {
    const { depot, tree, id } = await world.newReview();
    const { file } = await idsAt(tree, 'file.txt');
    await world.admin.call('DELETE', `reviews/${id}`);
    expect(await answers(world.visitor, file, depot)).not.toContain(true);
  });

  it("keeps an insider's archive of hidden work from those who work out its digest", async () => {
    const [{ change }] = (await world.author.review(scene.review)).versions;
    const { archive } = await world.author.get(`archives?path=${scene.depot}/main&v=@=${change}`);
    await world.author.get(`archives/${archive.digest}`);
    for (const call of ['', '/contents']) {
      const refusal = await world.reviewer.refusal('GET', `archives/${archive.digest}${call}`);
      expect(refusal).toContain('404 There is no archive');
    }
  });
});

describe('a Git LFS object that only hidden work points to', () => {
  const download = (person) =>
    person.send('GET', lfsPath(scene.depot, `objects/${objectOf(LARGE).oid}`));
  async function batch(operation: string, content: string) {
    const objects = [objectOf(content)];
    const path = lfsPath(scene.depot, 'objects/batch');
    const { text } = await world.reviewer.send('POST', path, { operation, objects });
    return text.replaceAll(objects[0].oid, '');
  }

  it('is missing for outsiders, who can point to it only once they have uploaded it', async () => {
    expect((await download(world.admin)).text).toBe(LARGE);
    expect((await download(world.reviewer)).status).toBe(404);
    for (const operation of ['download', 'upload']) {
      expect(await batch(operation, LARGE)).toBe(await batch(operation, LARGE.toUpperCase()));
    }

    const tree = await world.reviewer.clone(scene.depot);
    await tree.commit('Point at it', { 'mine.bin': pointerTo(LARGE) });
    expect((await tree.push('refs/heads/large')).stderr).toContain('objects are missing');
    const typed = { action: 'shelve', content: pointerTo(LARGE), description: 'Typed' };
    expect(
      await world.reviewer.refusal('PUT', `files/${scene.depot}/main/open.txt`, typed),
    ).toContain('does not have');
    expect((await download(world.visitor)).status).not.toBe(200);
    await storeLarge(world.reviewer, scene.depot, LARGE);
    expect((await tree.push('refs/heads/large')).ok).toBe(true);
    expect((await download(world.visitor)).text).toBe(LARGE);
  });
});
