import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'three/addons/libs/fflate.module.js';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { unindexed } from '../../../../models/db/unindexed.ts';
import { contextFor, SYSTEM } from '../../../core/context.ts';
import { loseLarge, storeLarge } from '../../../testing/large-files.ts';
import { sharedServer } from '../../../testing/test-server.ts';
import { awaitArchive, sweepArchives } from './commands.ts';
import { folderOf } from './store.ts';

// With no workers, an archive is made only when a test waits for it.
const world = sharedServer({ archives: { max_input_size: 1000 }, queue: { workers: 0 } });

const system = () => contextFor(world.app, SYSTEM);
const status = async (digest) =>
  (await world.visitor.send('GET', `/archive-status/${digest}`)).json;

async function start(path, change = '') {
  const query = `background=true&format=json&changeId=${change}`;
  return (await world.visitor.send('GET', `/files/${path}?${query}`)).json;
}

async function download(path) {
  const reply = await fetch(world.url + path);
  return { reply, bytes: Buffer.from(await reply.arrayBuffer()) };
}

describe('an archive', () => {
  it("goes through its phases live, and is Git's own zip of the folder at a change", async () => {
    const { depot, tree } = await world.newDepot({ '[a]/é.txt': 'first\n', 'a/other.txt': 'no\n' });
    const [{ id, commit }] = (await world.visitor.get(`changes?path=${depot}`)).changes;
    await tree.commit('Later', { '[a]/é.txt': 'second\n' });
    await tree.push('refs/heads/main');

    const { digest } = await start(`${depot}/main/[a]`, id);
    const watcher = await world.visitor.connect();
    onTestFinished(() => watcher.socket.close());
    expect((await watcher.subscribe(`archive:${digest}`)).snapshot.archive.phase).toBeNull();
    expect((await world.visitor.send('GET', `archives/${digest}/contents`)).status).toBe(409);

    await awaitArchive(system(), digest);
    const done = { digest, phase: 'compress', progress: 100, success: true, error: null };
    await vi.waitFor(() => expect(watcher.events.at(-1)?.data.archive).toEqual(done));
    expect(watcher.events[0].data.archive.phase).toBe('sync');
    expect(await status(digest)).toEqual(done);

    const { reply, bytes } = await download(`/api/v11/archives/${digest}/contents`);
    expect(reply.headers.get('content-disposition')).toContain(`[a]-${id}.zip`);
    await tree.git('archive', '-o', 'git.zip', `--prefix=${depot}/`, commit, ':(literal)[a]');
    expect(bytes.equals(readFileSync(join(tree.folder, 'git.zip')))).toBe(true);
  });

  it('is made once, made again if its file is lost, and removed when nobody wants it', async () => {
    const { depot } = await world.newDepot();
    const path = `${depot}/main`;
    const [{ digest }, twin] = await Promise.all([start(path), start(path)]);
    expect(twin.digest).toBe(digest);
    expect(await system().db.tasks.count(unindexed({ 'payload.digest': digest }))).toBe(1);
    expect((await download(`/archives/${path}.zip`)).bytes.subarray(0, 2).toString()).toBe('PK');
    expect((await start(path)).success).toBe(true);

    const folder = folderOf(system(), digest);
    rmSync(folder, { recursive: true });
    expect((await download(`/archives/${path}.zip`)).reply.status).toBe(200);

    await sweepArchives(system());
    expect(existsSync(folder)).toBe(true);
    await system().db.archives.update({ digest }, { $set: { wanted: 0 } });
    await sweepArchives(system());
    expect(existsSync(folder)).toBe(false);
    expect((await status(digest)).error).toContain('expired');
  });

  it('holds large files in place of their pointers, counts their size, and misses none', async () => {
    const { depot, tree } = await world.newDepot();
    const store = (content) => storeLarge(world.author, depot, content);
    const plain = { 'art/a b.psd': 'paint\0', 'art/copy.psd': 'paint\0', 'art/note.txt': 'n\n' };
    const large = { 'art/a b.psd': await store('paint\0'), 'art/copy.psd': await store('paint\0') };
    const others = { 'huge/h.bin': await store('x'.repeat(1001)), 'lost/l.bin': await store('l') };
    await tree.commit('Art', { ...plain, ...large, ...others });
    await tree.push('refs/heads/main');
    await loseLarge(world.app, depot, 'l');

    const { bytes } = await download(`/archives/${depot}/main/art.zip`);
    const files = Object.entries(unzipSync(bytes)).filter(([name]) => !name.endsWith('/'));
    expect(files.map(([name, content]) => [name, Buffer.from(content).toString()])).toEqual(
      Object.entries(plain).map(([name, content]) => [`${depot}/${name}`, content]),
    );
    for (const [folder, reason] of [
      ['huge', '1001 bytes, over the limit'],
      ['lost', 'objects are missing for lost/l.bin'],
    ]) {
      const { digest } = await start(`${depot}/main/${folder}`);
      await awaitArchive(system(), digest);
      expect((await status(digest)).error).toContain(reason);
    }
  });

  it('says why it cannot be made', async () => {
    const { depot } = await world.newDepot({ large: 'x'.repeat(1001) });
    const { digest } = await start(`${depot}/main`);
    await awaitArchive(system(), digest);
    expect((await status(digest)).error).toContain('1001 bytes, over the limit of 1000');
    expect((await start(`${depot}/main/large`)).error).toContain('There is no folder');
  });
});
