import { readdirSync } from 'node:fs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { PIXEL } from '../../../testing/access/scenes.ts';
import {
  lfsPath,
  loseLarge,
  objectOf,
  pointerTo,
  storeLarge,
} from '../../../testing/large-files.ts';
import { Person } from '../../../testing/person.ts';
import { sharedServer, startTestServer } from '../../../testing/test-server.ts';

const world = sharedServer({ limits: { lfs_bytes: 1024 } });

const lfs = (person, depot, call, body = {}) => person.send('POST', lfsPath(depot, call), body);
const batch = (person, depot, operation, objects, more = {}) =>
  lfs(person, depot, 'objects/batch', { operation, objects, ...more });

describe('a transfer', () => {
  it('is offered once, checked by its hash, and can be resumed', async () => {
    const { author, visitor } = world;
    const { depot } = await world.newDepot();
    const object = objectOf('large');
    const offer = await batch(author, depot, 'upload', [object], { ref: null });
    expect(offer.headers.get('content-type')).toContain('application/vnd.git-lfs+json');
    const { upload, verify } = offer.json.objects[0].actions;

    const forged = await author.send('PUT', upload.href, 'small');
    expect([forged.status, forged.json.message]).toEqual([422, expect.stringContaining('hash')]);
    expect((await author.send('POST', verify.href, object)).status).toBe(404);
    expect(readdirSync(`${world.app.settings.data}/depots/${depot}.git/lfs/tmp`)).toEqual([]);

    expect((await author.send('PUT', upload.href, 'large')).status).toBe(200);
    expect((await author.send('POST', verify.href, object)).status).toBe(200);
    expect((await author.send('POST', verify.href, { ...object, size: 4 })).status).toBe(422);
    expect((await batch(author, depot, 'upload', [object])).json.objects).toEqual([object]);

    const [{ actions }] = (await batch(visitor, depot, 'download', [object])).json.objects;
    const rest = await visitor.send('GET', actions.download.href, undefined, { Range: 'bytes=2-' });
    expect([rest.status, rest.text]).toEqual([206, 'rge']);
    expect(rest.headers.get('content-type')).toBe('application/octet-stream');
  });

  it('fails object by object, and names the cause', async () => {
    const { author } = world;
    const { depot } = await world.newDepot();
    const errorsOf = async (...asked) =>
      (await batch(author, depot, ...asked)).json.objects.map(({ error }) => error?.code);
    const [fine, huge] = [objectOf('fine'), objectOf('x'.repeat(1025))];
    const bad = [
      { oid: '../config', size: 1 },
      { ...fine, size: -1 },
    ];

    expect(await errorsOf('upload', [fine, huge, ...bad])).toEqual([undefined, 413, 422, 422]);
    expect(await errorsOf('download', [fine])).toEqual([404]);
    expect(await errorsOf('upload', [fine], { hash_algo: 'sha512' })).toEqual([409]);
    expect((await batch(author, depot, 'upload', [fine], { transfers: ['tus'] })).status).toBe(422);
    expect((await batch(author, depot, 'upload', Array(1001).fill(fine))).status).toBe(413);
    expect((await batch(author, depot, 'remove', [])).json.message).toContain('operation');
    expect((await batch(author, 'nowhere', 'download', [])).status).toBe(404);
    await expect(storeLarge(author, depot, 'x'.repeat(1025))).rejects.toThrow('is 1 KB');

    const unannounced = await fetch(world.url + lfsPath(depot, `objects/${huge.oid}`), {
      method: 'PUT',
      headers: author.headers,
      body: new Blob(['x'.repeat(1025)]).stream(),
      duplex: 'half',
    });
    expect(unannounced.status).toBe(413);
  });

  it("is for the depot's readers and writers alone, like its locks", async () => {
    const { admin, author, reviewer, visitor } = world;
    const { depot } = await world.newDepot();
    await storeLarge(author, depot, 'hush');
    await admin.call('PUT', `depots/${depot}/access`, {
      readers: ['reviewer'],
      writers: ['author'],
    });
    const stranger = await admin.addUser('stranger');
    const [{ token }] = (await author.post('tokens', { name: 'r', readOnly: true })).tokens;
    const people = [author, new Person(world.url, 'author', token), reviewer, stranger, visitor];
    const object = objectOf('hush');
    const statuses = (method, call, body?) =>
      Promise.all(
        people.map(async (one) => (await one.send(method, lfsPath(depot, call), body)).status),
      );
    const reading = [200, 200, 200, 403, 401];
    const writing = [200, 403, 403, 403, 401];
    const asking = (operation) => ({ operation, objects: [object] });

    expect(await statuses('POST', 'objects/batch', asking('download'))).toEqual(reading);
    expect(await statuses('GET', `objects/${object.oid}`)).toEqual(reading);
    expect(await statuses('GET', 'locks')).toEqual(reading);
    expect(await statuses('POST', 'objects/batch', asking('upload'))).toEqual(writing);
    expect(await statuses('PUT', `objects/${object.oid}`, 'hush')).toEqual(writing);
    expect(await statuses('POST', 'verify', object)).toEqual(writing);
    expect(await statuses('POST', 'locks/verify', {})).toEqual(writing);
    expect(await statuses('POST', 'locks', { path: 'a' })).toEqual(writing.with(0, 201));
    const [{ id }] = (await author.get(`depots/${depot}/locks`)).locks;
    expect(await statuses('POST', `locks/${id}/unlock`, { force: true })).toEqual(writing);
    expect((await lfs(visitor, depot, 'locks')).headers.get('lfs-authenticate')).toContain('Basic');

    // Knowing its hash gets nobody the object through a depot of their own.
    const other = await world.newDepot();
    const elsewhere = await stranger.send('GET', lfsPath(other.depot, `objects/${object.oid}`));
    expect(elsewhere.status).toBe(404);

    await admin.call('PATCH', `depots/${depot}`, { archived: true });
    await expect(storeLarge(author, depot, 'late')).rejects.toThrow('archived');
  });

  it('goes to the public address, with its prefix', async () => {
    const server = await startTestServer({ url: 'https://example.com/waggle' });
    onTestFinished(server.stop);
    const admin = new Person(`http://127.0.0.1:${server.app.settings.port}`, 'admin');
    await admin.post('depots', { name: 'art' });
    const object = objectOf('large');
    const path = `/waggle${lfsPath('art', 'objects/batch')}`;
    const { json } = await admin.send('POST', path, { operation: 'upload', objects: [object] });
    expect(json.objects[0].actions.upload.href).toBe(
      `https://example.com/waggle/git/art.git/info/lfs/objects/${object.oid}`,
    );
  });
});

describe('a push whose objects are missing', () => {
  it('is refused wherever it goes, until they are uploaded', async () => {
    const { depot, tree } = await world.newDepot();
    const id = await tree.propose('Sketch', { 'notes.txt': 'soon\n' });
    // The object is needed to check out the earlier commit, though the last one has no pointer.
    await tree.commit('Paint', { 'art/a b.psd': pointerTo('paint') });
    await tree.commit('Erase', { 'art/a b.psd': null, 'notes.txt': 'done\n' });
    const refs = ['heads/topic', 'tags/v1', 'for/main', `reviews/${id}`, 'shelve/main'];
    const before = await tree.git('ls-remote', 'origin');
    for (const ref of refs) {
      expect((await tree.push(`refs/${ref}`)).stderr).toContain('missing for art/a b.psd. Upload');
    }
    expect(await tree.git('ls-remote', 'origin')).toBe(before);

    await storeLarge(world.author, depot, 'paint');
    expect(await tree.push(`refs/reviews/${id}`)).toMatchObject({ ok: true });
  });

  it('is refused also if the pointer has CRLF, which git-lfs accepts', async () => {
    const { depot, tree } = await world.newDepot();
    await tree.commit('Paint', { 'a.txt': pointerTo('paint').replaceAll('\n', '\r\n') });
    expect((await tree.push('refs/heads/main')).stderr).toContain('missing for a.txt');
    await storeLarge(world.author, depot, 'paint');
    expect(await tree.push('refs/heads/main')).toMatchObject({ ok: true });
    const blob = await tree.git('rev-parse', 'HEAD:a.txt');
    expect((await world.author.send('GET', `depots/${depot}/contents/${blob}`)).text).toBe('paint');
  });

  it('does not hold back the rest of the push, nor answer for earlier losses', async () => {
    const { depot, tree } = await world.newDepot();
    await tree.commit('Old', { 'old.bin': await storeLarge(world.author, depot, 'old') });
    await tree.push('refs/heads/main');
    await loseLarge(world.app, depot, 'old');
    const whole = await tree.commit('Whole', { 'a.txt': 'a\n' });
    await tree.commit('Broken', { 'new.bin': pointerTo('new') });
    await tree.git('tag', '-a', '-m', 'Broken', 'v1');

    await tree.attempt('push', 'origin', `${whole}:refs/heads/main`, 'v1');
    expect([await tree.remoteHead(), await tree.remoteHead('refs/tags/v1')]).toEqual([whole, '']);
  });

  it('passes if .lfsconfig names another server', async () => {
    const { depot, tree } = await world.newDepot();
    const naming = (url) => ({ '.lfsconfig': `[lfs]\n\turl = ${url}\n`, 'a.bin': pointerTo('a') });
    await tree.commit('Here', naming(world.url + lfsPath(depot, '')));
    expect(await tree.push('refs/heads/main')).toMatchObject({ ok: false });
    await tree.amend('There', naming('https://lfs.example.com/art'));
    expect(await tree.push('refs/heads/main')).toMatchObject({ ok: true });
  });
});

describe('a lock', () => {
  it('goes to one of two who race, and the other is told who has it', async () => {
    const { author, reviewer, visitor } = world;
    const { depot } = await world.newDepot();
    const watcher = await visitor.connect();
    onTestFinished(() => watcher.socket.close());
    await watcher.subscribe(`locks:${depot}`);

    const replies = await Promise.all(
      [author, reviewer].map((one) => lfs(one, depot, 'locks', { path: 'art/a.psd' })),
    );
    const [won, lost] = replies.toSorted((a, b) => a.status - b.status);
    expect([won.status, lost.status]).toEqual([201, 409]);
    expect(lost.json.lock).toEqual(won.json.lock);
    expect(won.json.lock.locked_at).toMatch(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/);
    await expect.poll(() => watcher.ofType('lock.added')).toHaveLength(1);
    expect((await lfs(author, depot, 'locks', { path: '../a' })).status).toBe(400);
  });

  it('is listed in pages, newest first', async () => {
    const { author, reviewer } = world;
    const { depot } = await world.newDepot();
    for (const path of ['a', 'b']) await lfs(author, depot, 'locks', { path });
    await lfs(reviewer, depot, 'locks', { path: 'c' });
    const list = async (query) => (await author.send('GET', lfsPath(depot, `locks?${query}`))).json;

    const first = await list('limit=2&path=&refspec=refs/heads/main');
    expect(first.locks).toMatchObject([{ path: 'c' }, { path: 'b' }]);
    expect(await list(`limit=2&cursor=${first.next_cursor}`)).toEqual(await list('path=a'));
    expect((await list(`id=${first.locks[1].id}`)).locks).toMatchObject([{ path: 'b' }]);
    expect((await lfs(author, depot, 'locks/verify', { limit: 2 })).json).toMatchObject({
      ours: [{ path: 'b' }],
      theirs: [{ path: 'c', owner: { name: 'reviewer' } }],
      next_cursor: first.next_cursor,
    });
  });

  it("of someone else's is broken only by force, which the audit log keeps", async () => {
    const { admin, author, reviewer } = world;
    const { depot } = await world.newDepot();
    const { id } = (await lfs(author, depot, 'locks', { path: 'a.psd' })).json.lock;
    const path = `depots/${depot}/locks/${id}`;
    expect(await reviewer.refusal('DELETE', path)).toContain('403 a.psd is locked by author');
    await reviewer.call('DELETE', `${path}?force=true`);

    expect((await author.get(`depots/${depot}/locks`)).locks).toEqual([]);
    expect((await admin.get('audit?kind=lock')).entries).toMatchObject([
      { user: 'reviewer', action: 'revoked', name: `a.psd (${depot})` },
    ]);
  });
});

describe('a file in Git LFS', () => {
  it('is shown, compared and downloaded as its object', async () => {
    const { author } = world;
    const { depot, tree } = await world.newDepot();
    const store = (content) => storeLarge(author, depot, content);
    await tree.commit('Add', { 'dot.png': await store(PIXEL), 'm.obj': await store('a\nb\nc\n') });
    await tree.push('refs/heads/main');
    const changed = { 'm.obj': await store('a\nb\nc\nd\n'), 'lost.bin': await store('lost') };
    const id = await tree.propose('Change', changed);
    await loseLarge(world.app, depot, 'lost');

    const [lost, model] = (await author.get(`reviews/${id}/files`)).files;
    expect(model).toMatchObject({ type: 'binary', added: 0, removed: 0 });
    const diffOf = async (query) => (await author.get(`depots/${depot}/diff?${query}`)).diff;
    expect(await diffOf(`left=${model.left.id}&right=${model.right.id}`)).toMatchObject({
      right: { text: 'a\nb\nc\nd\n', lfs: true },
      edits: [{ before: { start: 3, end: 3 }, after: { start: 3, end: 4 } }],
    });
    expect((await diffOf(`right=${lost.right.id}`)).right.text).toBe(changed['lost.bin']);
    const download = await author.send('GET', `depots/${depot}/contents/${model.right.id}`);
    expect(download.text).toBe('a\nb\nc\nd\n');

    const raw = await fetch(`${world.url}/view/${depot}/main/dot.png`);
    expect(Buffer.from(await raw.arrayBuffer())).toEqual(PIXEL);
    const { page } = await author.get(`browse?path=${depot}/main`);
    expect(page.entries).toContainEqual(
      expect.objectContaining({ name: 'dot.png', size: PIXEL.length }),
    );
    expect(await author.refusal('GET', `annotations?path=${depot}/main/m.obj`)).toContain(
      'Git LFS',
    );

    const context = { file: model.depotFile, rightLine: 4 };
    const comment = await author.comment(id, '```suggestion\ne\n```', context);
    const applying = { comments: [comment.id] };
    expect(await author.refusal('POST', `reviews/${id}/suggestions/apply`, applying)).toContain(
      'Git LFS',
    );
  });
});
