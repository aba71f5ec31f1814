import { describe, expect, it, vi } from 'vitest';
import { edit } from '../../../testing/editing.ts';
import { lfsPath, objectOf, pointerTo } from '../../../testing/large-files.ts';
import { sharedServer } from '../../../testing/test-server.ts';
import { numbered } from '../../../testing/work-tree.ts';

const world = sharedServer();
const LFS = '*.csv filter=lfs diff=lfs merge=lfs -text\n';

const put = (depot, path, content) =>
  world.author.send('PUT', `files/${depot}/main/${path}`, {
    action: 'submit',
    description: 'Put',
    content,
  });

describe('a saved file', () => {
  it('has the bytes that git add gives it', async () => {
    const rules = [
      'text',
      'text=auto',
      '-text',
      'binary',
      'eol=crlf',
      'crlf=input',
      '-text eol=lf',
      'ident',
    ];
    const contents = ['$Id: 12 $ é\r\ntwo\r\n', 'lone\rCR\r\n'];
    const attributes = rules.map((rule, index) => `${index}.* ${rule}\n`).join('');
    const { depot, tree } = await world.newDepot({ '.gitattributes': attributes, 'a.txt': 'a\n' });
    const files = rules.flatMap((_, rule) =>
      contents.map((text, kind) => [`${rule}.${kind}`, text]),
    );
    const open = await edit(world.author, `//${depot}/main/a.txt`);
    for (const [path, text] of files) {
      await world.author.post(`edits/${open.id}/files`, { path });
      open.typist.replace(`//${depot}/main/${path}`, '', text);
    }
    expect((await open.save()).status).toBe(200);

    await tree.commit('The same, by Git', Object.fromEntries(files));
    await tree.git('fetch', 'origin', 'main');
    expect(await tree.git('diff', '--name-only', 'HEAD', 'FETCH_HEAD')).toBe('');
  });

  it("goes to Git LFS if it is new or renamed there, by the edit's own attributes too", async () => {
    const { depot, tree } = await world.newDepot({ 'old.txt': 'old\n' });
    const file = (path) => `//${depot}/main/${path}`;
    const open = await edit(world.author, file('old.txt'));
    const files = `edits/${open.id}/files`;
    for (const path of ['data/.gitattributes', 'data/new.csv', 'plain.csv']) {
      await world.author.post(files, { path });
      open.typist.replace(file(path), '', path.endsWith('csv') ? 'a,b\n' : LFS);
    }
    await world.author.call('PATCH', files, { key: file('old.txt'), path: 'data/old.csv' });
    expect((await open.save()).status).toBe(200);
    expect((await put(depot, 'data/put.csv', 'put\r\n')).status).toBe(200);
    expect((await put(depot, 'data/dangling.csv', pointerTo('absent'))).status).toBe(400);

    await tree.git('fetch', 'origin', 'main');
    expect(await tree.git('show', 'FETCH_HEAD:plain.csv')).toBe('a,b');
    for (const [name, text] of Object.entries({ new: 'a,b\n', old: 'old\n', put: 'put\r\n' })) {
      expect(await tree.git('show', `FETCH_HEAD:data/${name}.csv`)).toBe(pointerTo(text).trim());
      const address = world.url + lfsPath(depot, `objects/${objectOf(text).oid}`);
      expect(await (await fetch(address, { headers: world.author.headers })).text()).toBe(text);
    }
  });

  it('is merged by its merge attribute', async () => {
    const start = { 'a.lock': numbered(9), 'NEWS.md': 'old\n' };
    const attributes = '*.lock -merge\nNEWS.md merge=union\n';
    const { depot, tree } = await world.newDepot({ '.gitattributes': attributes, ...start });
    const lock = await edit(world.author, `//${depot}/main/a.lock`);
    const news = await edit(world.author, `//${depot}/main/NEWS.md`);
    lock.replace('line 1', 'mine');
    news.replace('old', 'mine\nold');
    await tree.commit('Meanwhile', {
      'a.lock': `${numbered(9)}theirs\n`,
      'NEWS.md': 'theirs\nold\n',
    });
    await tree.push('refs/heads/main');

    expect((await lock.save()).status).toBe(409);
    await vi.waitFor(() =>
      expect(lock.read()).toMatch(/^<{7}.*line 9\n={7}\nline 1.*theirs\n>{7}/s),
    );
    expect((await news.save()).status).toBe(200);
    await tree.git('fetch', 'origin', 'main');
    expect(await tree.git('show', 'FETCH_HEAD:NEWS.md')).toBe('mine\ntheirs\nold');
  });
});
