import { chmod, readFile, symlink } from 'node:fs/promises';
import { join as joinPath } from 'node:path';
import iconv from 'iconv-lite';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { edit, join } from '../../../testing/editing.ts';
import { pointerTo } from '../../../testing/large-files.ts';
import { sharedServer, startTestServer } from '../../../testing/test-server.ts';
import { numbered } from '../../../testing/work-tree.ts';

const world = sharedServer({ limits: { editor_bytes: 2 * 1024 * 1024 } });

async function depotWith(files = { 'a.txt': numbered(9) }) {
  const { depot, tree } = await world.newDepot(files);
  const pull = () => tree.git('pull', '--ff-only', 'origin', 'main');
  return {
    depot,
    tree,
    pull,
    file: (name = 'a.txt') => `//${depot}/main/${name}`,
    bytes: (name = 'a.txt') => readFile(joinPath(tree.folder, name)),
    async stored(name = 'a.txt') {
      await pull();
      return readFile(joinPath(tree.folder, name), 'utf8');
    },
    async push(changed) {
      await tree.commit('Meanwhile', changed);
      await tree.push('refs/heads/main');
    },
  };
}

function refusal(reply) {
  return [reply.status, JSON.stringify(reply.json.messages)];
}

describe('saving an edit', () => {
  it('submits what two people typed, credits both, and tells every window', async () => {
    const { file, tree, stored } = await depotWith();
    const [mine, theirs] = [await edit(world.author, file()), await edit(world.reviewer, file())];
    expect(theirs.id).toBe(mine.id);
    const watcher = await world.admin.connect();
    onTestFinished(() => watcher.socket.close());
    await watcher.subscribe(`edit:${mine.id}`);

    theirs.replace('line 2', 'theirs');
    await vi.waitFor(() => expect(mine.read()).toContain('theirs'));
    mine.replace('line 8', 'mine');
    const { change } = (await mine.save()).json.data;

    expect(await stored()).toBe(mine.read());
    expect(await tree.git('log', '-1', '--format=%an%n%B')).toBe(
      'Test Author\nEdited\n\nCo-authored-by: Test Reviewer <reviewer@example.com>',
    );
    await vi.waitFor(() => {
      expect(watcher.events.at(-1).data.edit.ending).toMatchObject({ action: 'submit', change });
      expect(theirs.typist.closeCodes).toEqual([4409]);
    });
    expect(refusal(await theirs.save())).toEqual([
      409,
      expect.stringContaining(`change ${change}`),
    ]);
  });

  it('shelves, with a review only if one is asked for, and once for a retried request', async () => {
    const { file, tree } = await depotWith();
    const head = await tree.remoteHead();
    const results = [];
    for (const more of [{}, { requestReview: true }, { description: 'Look #review' }]) {
      const open = await edit(world.author, file());
      open.replace('line 1', 'first');
      await vi.waitFor(async () => expect((await open.current()).authors).toEqual(['author']));
      const body = { action: 'shelve', description: 'Edited', ...more };
      const send = () =>
        world.author.send('POST', `edits/${open.id}/save`, body, { 'Idempotency-Key': open.id });
      const { data } = (await send()).json;
      expect((await send()).json.data).toEqual(data);
      results.push(data);
    }
    expect(results.map(({ version }) => version)).toEqual([undefined, 1, 1]);
    expect(await world.author.review(results[2].review)).toMatchObject({ description: 'Look' });
    expect(await tree.remoteHead()).toBe(head);
  });

  it("makes a review's next version, on top of one that came meanwhile", async () => {
    const { id, file, tree } = await world.newReview();
    const open = await edit(world.reviewer, file, id);
    expect(open.read()).toBe('one\nTWO\nthree\n');
    open.replace('three', '3');
    await tree.propose('More', { 'other.txt': 'x\n' });

    expect((await open.save('submit')).status).toBe(400);
    expect(refusal(await open.save('shelve', { description: '' }))[1]).toContain(
      'You must provide a review comment.',
    );
    const saved = await open.save('shelve', { description: '', comment: 'A digit' });
    expect(saved.json.data).toMatchObject({ review: id, version: 3 });
    await tree.git('pull', '--ff-only', 'origin', `refs/reviews/${id}/3`);
    expect(await tree.git('show', 'HEAD:file.txt')).toBe('one\nTWO\n3');
    expect(await tree.git('log', '-1')).toContain('Co-authored-by: Test Reviewer');
    expect((await world.author.get(`reviews/${id}/comments`)).comments).toMatchObject([
      { user: 'reviewer', body: 'A digit' },
    ]);
  });

  it('is a change of its own, once its review has been committed', async () => {
    const { id, file, tree } = await world.newReview();
    const open = await edit(world.reviewer, file, id);
    open.replace('three', '3');
    await tree.commit('Later', { 'other.txt': 'x\n' });
    await tree.push('refs/heads/main');

    expect(refusal(await open.save('shelve', { description: '', comment: 'Late' }))).toEqual([
      409,
      expect.stringContaining(`Review ${id} is already committed.`),
    ]);
    const { review } = (await open.save('shelve', { requestReview: true })).json.data;
    await tree.git('fetch', 'origin', `refs/reviews/${review}/1`);
    expect(await tree.git('diff', '--shortstat', 'HEAD', 'FETCH_HEAD')).toMatch(/^1 file changed/);
    expect(await tree.git('show', 'FETCH_HEAD:file.txt')).toBe('one\nTWO\n3');
  });

  it('refuses a missing description and an edit that changes nothing, and stays open', async () => {
    const open = await edit(world.author, (await depotWith()).file());
    expect(refusal(await open.save('submit', { description: ' ' }))[1]).toContain(
      'You must include a changelist description.',
    );
    expect(refusal(await open.save())).toEqual([400, expect.stringContaining('nothing to save')]);
    expect((await open.save('submit', { snapshot: '/////w==' })).status).toBe(400);
    expect((await open.current()).ending).toBeNull();
  });

  it('adds, renames and deletes files, and a renamed one keeps its mode', async () => {
    const { file, tree, pull } = await depotWith({
      'a.txt': 'a\n',
      'run.sh': numbered(9),
      'old/x': 'x\n',
    });
    await chmod(joinPath(tree.folder, 'run.sh'), 0o755);
    await tree.commit('Executable');
    await tree.push('refs/heads/main');
    const open = await edit(world.author, file());
    const files = `edits/${open.id}/files`;
    for (const path of ['run.sh', file('new/b.txt')]) await world.author.post(files, { path });
    await world.author.call('PATCH', files, { key: file('run.sh'), path: 'bin/run' });
    await world.author.call('PATCH', files, { key: file(), deleted: true });
    await vi.waitFor(() => expect(open.typist.read(file('run.sh'))).toBe(numbered(9)));
    open.typist.replace(file('run.sh'), 'line 9', 'last');
    open.typist.replace(file('new/b.txt'), '', 'fresh\n');

    for (const [path, status] of [
      ['../x', 400],
      ['a/.GIT/config', 400],
      ['.git./config', 400],
      ['//other/main/x', 400],
      ['new/', 400],
      ['old', 409],
      ['old/x/y', 409],
      ['bin', 409],
    ]) {
      expect([path, (await world.author.send('POST', files, { path })).status]).toEqual([
        path,
        status,
      ]);
    }
    expect(
      (await world.author.send('PATCH', files, { key: file('run.sh'), path: 'old/x' })).status,
    ).toBe(409);

    expect((await open.save()).status).toBe(200);
    await pull();
    expect(await tree.git('ls-tree', '-r', '--format=%(objectmode) %(path)', 'HEAD')).toBe(
      '100755 bin/run\n100644 new/b.txt\n100644 old/x',
    );
    expect(await tree.git('show', 'HEAD:bin/run', 'HEAD:new/b.txt')).toBe(
      `${numbered(8)}last\nfresh`,
    );
  });
});

describe('a submit', () => {
  it('gives a new version to the review that follows its branch', async () => {
    const { depot, tree } = await depotWith();
    await tree.commit('Topic', { 'a.txt': 'topic\n' });
    await tree.push('refs/heads/topic/one');
    const request = { base: 'main', head: 'topic/one' };
    const [{ id }] = (await world.author.post(`depots/${depot}/reviews`, request)).reviews;
    const open = await edit(world.reviewer, `//${depot}/topic/one/a.txt`);
    open.replace('topic', 'edited');
    expect((await open.save()).status).toBe(200);
    expect((await world.author.review(id)).versions).toHaveLength(2);
  });
});

describe('an edit whose base has moved', () => {
  it('is merged, also through a rename and a change of line endings', async () => {
    const { file, push, stored } = await depotWith({ 'a.txt': numbered(40) });
    const open = await edit(world.author, file());
    open.replace('line 1\n', 'mine\n');
    const theirs = numbered(40).replace('line 9', 'theirs').replaceAll('\n', '\r\n');
    await push({ 'a.txt': null, 'b.txt': theirs });
    expect((await open.save()).status).toBe(200);
    expect(await stored('b.txt')).toBe(theirs.replace('line 1\r', 'mine\r'));
  });

  it('gets a conflict back in every window, and saves once that is resolved', async () => {
    const { file, push, stored } = await depotWith({ 'a.txt': 'one\ntwo\nthree\n' });
    const open = await edit(world.author, file());
    const partner = await join(world.reviewer, open.id);
    open.replace('two', 'mine');
    await push({ 'a.txt': 'one\ntheirs\nthree\n' });

    expect(refusal(await open.save())).toEqual([409, expect.stringContaining('a.txt')]);
    const marked = '<<<<<<< This edit\nmine\n=======\ntheirs\n>>>>>>> Saved meanwhile\n';
    await vi.waitFor(() => {
      expect([partner.read(file()), open.read()]).toEqual(Array(2).fill(`one\n${marked}three\n`));
    });
    expect(refusal(await open.save())).toEqual([409, expect.stringContaining('conflict markers')]);
    open.replace(marked, 'both\n');
    expect((await open.save()).status).toBe(200);
    expect(await stored()).toBe('one\nboth\nthree\n');
  });

  it('asks before it undoes a deletion, deletes new work or replaces a new file', async () => {
    const { file, push } = await depotWith({ 'a.txt': 'a\n', 'b.txt': 'b\n' });
    const open = await edit(world.author, file());
    const files = `edits/${open.id}/files`;
    for (const path of ['b.txt', 'c.txt']) await world.author.post(files, { path });
    await world.author.call('PATCH', files, { key: file('b.txt'), deleted: true });
    open.replace('a', 'A');
    open.typist.replace(file('c.txt'), '', 'mine\n');
    await push({ 'a.txt': null, 'b.txt': 'b\nmore\n', 'c.txt': 'theirs\n' });

    expect(refusal(await open.save())).toEqual([
      409,
      expect.stringContaining('a.txt, b.txt, c.txt'),
    ]);
    expect((await open.current()).files).toMatchObject([
      { clash: 'deleted', original: null },
      { clash: 'changed', deleted: false },
      { clash: 'lines' },
    ]);
  });

  it('shows the new text to the next person, if nobody had typed', async () => {
    const { file, push } = await depotWith();
    const first = await edit(world.author, file());
    await push({ 'a.txt': 'new\n' });
    const second = await edit(world.reviewer, file());
    await vi.waitFor(() => expect([first.read(), second.read()]).toEqual(['new\n', 'new\n']));
  });
});

describe('a file edited on one line', () => {
  const encoded =
    (codec, addBOM = false) =>
    (text) =>
      iconv.encode(text, codec, { addBOM });
  const plain = encoded('utf8');
  const KINDS = {
    'crlf.txt': ['one\r\nOLD\r\nthree\r\n', plain],
    'mixed.txt': ['same\r\nsame\nOLD\r\nsame\nsame\r\n', plain],
    'mixed-lf.txt': ['same\r\nOLD\nsame\r\nend', plain],
    'cr-cr-lf.txt': ['one\r\r\nOLD\r\r\nthree\r\n', plain],
    'only-cr.txt': ['one\rOLD\rthree\r', plain],
    'not-breaks.txt': ['a\rb\nc\fd\ne\u2028f\nOLD\n', plain],
    'no-final-newline.txt': ['one\r\nOLD', plain],
    'bom.csv': ['OLD,city\r\nÅsa,Umeå\r\n', encoded('utf8', true)],
    'two-boms.txt': ['\uFEFFone\nOLD\n', encoded('utf8', true)],
    'utf16le.txt': ['上\r\nOLD\r\n🐝\r\n', encoded('utf16le', true)],
    'utf16be.txt': ['上\nOLD\n', encoded('utf16be', true)],
    'latin1.txt': ['café € “x”\nOLD\n', encoded('windows-1252')],
    'russian.c': ['// Печатает все аргументы\nOLD\n', encoded('windows-1251')],
    'shift-jis.txt': ['新しいソースを表示します。\r\nOLD\r\n', encoded('shift_jis')],
    '100% a#1@2?.txt': ['👩‍👩‍👧 e\u0301\nOLD\n', plain],
    'long.js': [`${'🐝'.repeat(300_000)}x${'🐝'.repeat(200_001)}OLD`, plain],
  };

  it('differs on that line alone, however it was saved', async () => {
    const kinds = Object.entries(KINDS);
    const { file, pull, bytes } = await depotWith(
      Object.fromEntries(kinds.map(([name, [text, encode]]) => [name, encode(text)])),
    );
    // The long one nearly fills an edit, so it has its own.
    for (const [first, ...others] of [Object.keys(KINDS).slice(0, -1), ['long.js']]) {
      const open = await edit(world.author, file(first));
      for (const name of others)
        await world.author.post(`edits/${open.id}/files`, { path: file(name) });
      for (const name of [first, ...others]) {
        await expect.poll(() => open.typist.read(file(name))).not.toBe('');
        open.typist.replace(file(name), 'OLD', 'new');
      }
      expect(refusal(await open.save())).toEqual([200, '[]']);
    }
    await pull();
    for (const [name, [text, encode]] of kinds) {
      expect([name, (await bytes(name)).equals(encode(text.replace('OLD', 'new')))]).toEqual([
        name,
        true,
      ]);
    }
  });

  it('is in the encoding that .gitattributes name', async () => {
    const inKoi8 = encoded('koi8-r');
    const attributes = 'a.txt encoding=koi8-r\n';
    const { file, pull, bytes } = await depotWith({
      '.gitattributes': attributes,
      'a.txt': inKoi8('я OLD\n'),
    });
    const open = await edit(world.author, file());
    open.replace('OLD', 'ты');
    expect((await open.save()).status).toBe(200);
    await pull();
    expect(await bytes('a.txt')).toEqual(inKoi8('я ты\n'));
  });

  it('is not saved with a character that its encoding lacks', async () => {
    const { file } = await depotWith({ 'a.txt': encoded('windows-1252')('café\nOLD\n') });
    const open = await edit(world.author, file());
    open.replace('OLD', 'é 🐝');
    expect((await open.save()).json.messages[0].text).toBe(
      'Line 2 of a.txt has "🐝" (U+1F41D), which a Latin-1 text file cannot hold. Remove it, or push the file in UTF-8 first.',
    );
  });
});

describe('opening a file', () => {
  it('is refused with the reason where the editor could not hold it', async () => {
    const { file, tree, push } = await depotWith({
      binary: Buffer.of(1, 0, 2),
      huge: 'x'.repeat(2 * 1024 * 1024 + 1),
      unassigned: Buffer.from('Le café est ouvert \x81\n', 'latin1'),
      'odd-utf16': Buffer.of(0xff, 0xfe, 0x61, 0, 0x62),
      // With an extension, so that the push needs no object.
      lfs: pointerTo('large').replace('oid', `ext-0-zip sha256:${'b'.repeat(64)}\noid`),
    });
    await symlink('binary', joinPath(tree.folder, 'link'));
    await push({});
    for (const [name, status, reason] of [
      ['binary', 400, 'it is binary'],
      ['huge', 413, 'limit is 2 MB'],
      ['unassigned', 400, 'bytes would change'],
      ['odd-utf16', 400, 'bytes would change'],
      ['lfs', 400, 'Git LFS'],
      ['link', 400, 'symbolic link'],
      ['absent', 404, 'no file'],
      ['../../other/main/x', 400, '..'],
    ]) {
      const reply = await world.author.send('POST', 'edits', { path: file(name) });
      expect(refusal(reply)).toEqual([status, expect.stringContaining(reason)]);
    }
  });

  it('is refused where edits are turned off', async () => {
    const { admin, stop } = await startTestServer({ files: { allow_edits: false } });
    onTestFinished(stop);
    await admin.addDepot('d');
    expect((await admin.send('POST', 'edits', { path: '//d/main/README.md' })).status).toBe(403);
    const body = { action: 'submit', description: 'x', content: 'x' };
    expect((await admin.send('PUT', 'files/d/main/README.md', body)).status).toBe(403);
  });
});

describe('GET and PUT of a file', () => {
  const put = (address, content, more = {}) =>
    world.reviewer.send('PUT', address, { action: 'submit', description: 'Put', content, ...more });

  it('take as much as the editor, however it is escaped, and name its limit', async () => {
    const { depot } = await depotWith();
    const address = `files/${depot}/main/new.txt`;
    const full = `${'"'.repeat(1023)}\n`.repeat(2048);
    const { status, json } = await put(address, `${full}x`);
    expect([status, JSON.stringify(json)]).toEqual([413, expect.stringContaining('limit is 2 MB')]);
    expect((await put(address, full)).status).toBe(200);
  });

  it('name revisions, by a plain path or one in base64', async () => {
    const { depot, file, push } = await depotWith({ 'a #1.txt': 'one\n' });
    await push({ 'other.txt': 'x\n' });
    await push({ 'a #1.txt': 'two\n' });
    const address = `/api/v10/files/${depot}/main/a%20%231.txt`;
    const head = await world.visitor.get(address);
    expect(head).toMatchObject({
      fileName: file('a #1.txt'),
      fileRevision: '#2',
      contentType: 'text/plain',
      contentLink: `${world.url}/view/${depot}/main/a%20%231.txt?v=2`,
    });
    const inBase64 = `files/${Buffer.from(file('a #1.txt')).toString('base64url')}`;
    for (const asked of ['1', '%231', `@${head.changeId - 1}`]) {
      expect((await world.author.get(`${inBase64}?fileRevision=${asked}`)).fileRevision).toBe('#1');
    }
    expect((await world.author.send('GET', `${address}?fileRevision=3`)).status).toBe(404);
  });

  it("keep line endings, and never overwrite what came since the caller's read", async () => {
    const crlf = (text) => text.replaceAll('\n', '\r\n');
    const { depot, push, stored } = await depotWith({ 'a.txt': crlf(numbered(9)) });
    const address = `/api/v10/files/${depot}/main/a.txt`;
    await world.reviewer.get(address);
    const theirs = numbered(9).replace('line 9', 'theirs');
    await push({ 'a.txt': crlf(theirs) });

    expect((await put(address, numbered(9).replace('line 9', 'mine'))).status).toBe(409);
    const mine = numbered(9).replace('line 1', 'mine');
    expect((await put(address, mine)).json.data.fileRevision).toBe('#3');
    expect((await put(address, mine.replace('line 5', 'again'))).status).toBe(200);
    expect(await stored()).toBe(crlf(theirs.replace('line 1', 'mine').replace('line 5', 'again')));

    expect((await put(address, 'all new\n', { fileRevision: '#1' })).status).toBe(409);
    expect((await put(`${address}?fileRevision=4`, 'all new\n')).status).toBe(200);
    expect((await put(address, 'and again\n')).status).toBe(200);
  });

  it("create a file, shelve, and make a review's next version from a comment", async () => {
    const { id, depot } = await world.newReview();
    const shelved = await put(`files/${depot}/main/new.txt`, 'x\n', { action: 'shelve' });
    expect(shelved.json.data.fileRevision).toBe(`@=${shelved.json.data.changeId}`);

    const [{ change }] = (await world.author.review(id)).versions;
    const more = {
      action: 'shelve',
      description: '',
      comment: 'Mine',
      fileRevision: `@=${change}`,
    };
    expect((await put(`files/${depot}/main/file.txt`, 'one\n2\nthree\n', more)).status).toBe(200);
    expect((await world.author.review(id)).versions).toHaveLength(2);
  });
});
