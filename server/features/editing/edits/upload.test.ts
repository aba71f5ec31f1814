import { describe, expect, it } from 'vitest';
import { upload } from '../../../testing/person.ts';
import { sharedServer } from '../../../testing/test-server.ts';

const world = sharedServer();

async function bodyFor({ depot, tree }, contents, more = {}, who = world.author) {
  const files = [];
  for (const [name, content] of Object.entries(contents)) {
    const [{ id }] = (await who.post('attachments', upload('x', content))).attachments;
    files.push({ name, attachment: id });
  }
  const base = await tree.remoteHead();
  return { folder: `${depot}/main`, base, files, action: 'submit', description: 'Add', ...more };
}

describe('an upload', () => {
  it('is one commit of what git add would store', async () => {
    const attributes = '*.txt text\n*.bin filter=lfs\n';
    const place = await world.newDepot({ '.gitattributes': attributes });
    const { depot, tree } = place;
    const bytes = Buffer.from([0, 255, 13, 10]);
    const files = { 'a.txt': 'a\r\n', 'b.png': bytes, 'c.bin': bytes };
    await world.author.post(
      'uploads',
      await bodyFor(place, files, { folder: `${depot}/main/art` }),
    );

    await tree.git('fetch');
    expect(await tree.git('log', '--format=%s', 'HEAD..origin/main')).toBe('Add');
    const sizeOf = (name) => tree.git('cat-file', '-s', `origin/main:art/${name}`);
    expect([await sizeOf('a.txt'), await sizeOf('b.png')]).toEqual(['2', '4']);
    expect(await tree.git('show', 'origin/main:art/c.bin')).toContain('git-lfs');
  });

  it('needs a review where the branch does', async () => {
    const place = await world.newDepot();
    await world.admin.call('PUT', `depots/${place.depot}/rules`, { rules: [{ branch: 'main' }] });
    const body = await bodyFor(place, { 'a.txt': 'a\n' });
    expect(await world.author.refusal('POST', 'uploads', body)).toMatch(/review/);
    const saved = await world.author.post('uploads', {
      ...body,
      action: 'shelve',
      requestReview: true,
    });
    expect(await world.author.review(saved.review)).toMatchObject({ paths: ['a.txt'] });
  });

  it("replaces neither a colleague's newer file nor a folder, and takes no bad name", async () => {
    const place = await world.newDepot({ 'a.txt': 'a\n', 'src/b.txt': 'b\n' });
    const refusal = async (...args) =>
      world.author.refusal('POST', 'uploads', await bodyFor(place, ...args));
    const stale = await bodyFor(place, { 'a.txt': 'mine\n' });
    await place.tree.commit('Theirs', { 'a.txt': 'theirs\n' });
    await place.tree.push('refs/heads/main');
    expect(await world.author.refusal('POST', 'uploads', stale)).toEqual({
      base: expect.stringContaining('Someone changed a.txt'),
    });
    expect(await refusal({ src: 'x' })).toContain('that is a folder');
    expect(await refusal({ '.git': 'x' })).toHaveProperty('path');
    expect(await refusal({ 'x.txt': 'x' }, {}, world.reviewer)).toEqual({
      files: expect.stringContaining('no unused upload'),
    });
  });
});

describe('a new file', () => {
  it('starts an edit, unless its place is taken', async () => {
    const { depot } = await world.newDepot({ 'a.txt': 'a\n' });
    const create = (path) => ({ path: `${depot}/main/${path}`, create: true });
    const { edits } = await world.author.post('edits', create('docs/new.md'));
    expect(edits).toMatchObject([{ authors: ['author'], files: [{ original: null }] }]);
    expect(await world.author.refusal('POST', 'edits', create('a.txt'))).toContain('one already');
    expect(await world.author.refusal('POST', 'edits', create('a.txt/b'))).toContain('is a file');
  });
});
