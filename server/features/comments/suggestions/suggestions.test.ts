import { chmod, readFile, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { sharedServer } from '../../../testing/test-server.ts';
import { numbered } from '../../../testing/work-tree.ts';

const world = sharedServer();

async function reviewOf(files = { 'a.txt': numbered(8) }, prepare = async (_tree) => {}) {
  const { depot, tree } = await world.newDepot();
  await tree.commit('Add files', files);
  await prepare(tree);
  const id = await tree.propose('Add files', {}, '--amend');
  const path = `reviews/${id}/suggestions/apply`;
  return {
    id,
    tree,
    path,
    file: `//${depot}/main/a.txt`,
    async suggest(lines: string[], context: object, name = 'a.txt', who = world.reviewer) {
      const body = ['Try:', '```suggestion', ...lines, '```'].join('\n');
      return (await who.comment(id, body, { file: `//${depot}/main/${name}`, ...context })).id;
    },
    apply: (comments: number[], headers = {}) =>
      world.author.send('POST', path, { comments }, headers),
    pull: (version: number) =>
      tree.git('pull', '--ff-only', 'origin', `refs/reviews/${id}/${version}`),
    read: (name: string) => readFile(join(tree.folder, name)),
  };
}

describe('a suggestion that is an open task', () => {
  it('is addressed by being applied', async () => {
    const { id, suggest, apply } = await reviewOf();
    const task = await suggest(['two'], { rightLine: 2 });
    const remark = await suggest(['five'], { rightLine: 5 });
    await world.reviewer.post(`comments/${task}/edit`, { taskState: 'open' });

    await apply([task, remark]);
    const { comments } = await world.author.get(`reviews/${id}/comments`);
    expect(comments.map(({ taskState }) => taskState)).toEqual(['addressed', 'comment']);
    const stored = await world.app.database.tables.reviews.findOne({ id });
    expect(stored.comments.openTasks).toBe(0);
  });
});

describe('a comment on a range', () => {
  it('follows its lines as a whole, and is outdated once one changes', async () => {
    const { id, tree, file } = await reviewOf();
    const { context } = await world.reviewer.comment(id, 'Hm', {
      file,
      startLine: 3,
      rightLine: 5,
    });
    expect(context).toMatchObject({ startLine: 3, lines: ['line 3', 'line 4', 'line 5'] });
    const position = async () =>
      (await world.author.get(`reviews/${id}/comments`)).comments[0].position;

    await tree.propose('Shift', { 'a.txt': `top\n${numbered(8)}` });
    expect(await position()).toMatchObject({ startLine: 4, rightLine: 6, outdated: false });
    await tree.propose('Edit', { 'a.txt': numbered(8).replace('line 3', 'three') });
    expect(await position()).toEqual({ file, leftLine: null, rightLine: null, outdated: true });
  });

  it('is refused if it is backwards, on the left or too long', async () => {
    const { id, file } = await reviewOf({ 'a.txt': numbered(9000) });
    const ranges = [
      { startLine: 5, rightLine: 3 },
      { startLine: 1, leftLine: 2 },
      { startLine: 1, rightLine: 9000 },
    ];
    for (const range of ranges) {
      const body = { body: 'Hm', context: { file, ...range } };
      const { status, text } = await world.reviewer.send('POST', `reviews/${id}/comments`, body);
      expect([status, text]).toEqual([400, expect.stringContaining('startLine')]);
    }
  });
});

describe('applying suggestions', () => {
  it('makes one credited version of a batch, through a shift and a rename, and only once', async () => {
    const { id, tree, suggest, apply, pull, read } = await reviewOf();
    const batch = [
      await suggest([], { rightLine: 7 }),
      await suggest(['merged'], { startLine: 2, rightLine: 6 }, 'a.txt', world.admin),
    ];
    await tree.propose('Move', { 'a.txt': null, 'b.txt': `top\n${numbered(8)}` });

    const key = { 'Idempotency-Key': 'batch' };
    for (const { json } of [await apply(batch, key), await apply(batch, key)]) {
      expect(json.data).toMatchObject({
        version: 3,
        comments: [{ appliedIn: 3 }, { appliedIn: 3 }],
      });
    }
    expect((await world.author.review(id)).versions).toHaveLength(3);
    await pull(3);
    expect(`${await read('b.txt')}`).toBe('top\nline 1\nmerged\nline 8\n');
    const trailers = await tree.git('log', '-1', '--format=%(trailers:key=Co-authored-by)');
    expect(trailers.split('\n')).toEqual([
      'Co-authored-by: Test Reviewer <reviewer@example.com>',
      expect.any(String),
    ]);
    expect((await apply(batch)).text).toContain('already applied in version 3');
    const edit = await world.reviewer.send('POST', `comments/${batch[0]}/edit`, { body: 'No' });
    expect(edit.status).toBe(409);
  });

  it('keeps line endings, BOM, encoding, the final newline and the mode', async () => {
    const cases = {
      crlf: ['\uFEFFa\r\nb\r\n', '\uFEFFa\r\né\r\n\r\nc\r\n', 'utf8'],
      unended: ['a\nb', 'a\né\n\nc', 'utf8'],
      latin: ['ü\nb\n', 'ü\né\n\nc\n', 'latin1'],
      wide: ['\uFEFFa\r\nb', '\uFEFFa\r\né\r\n\r\nc', 'utf16le'],
    };
    const files = Object.entries(cases).map(([name, [text, , codec]]) => [
      name,
      Buffer.from(text, codec),
    ]);
    const { tree, suggest, apply, pull, read } = await reviewOf(
      Object.fromEntries(files),
      ({ folder }) => chmod(join(folder, 'unended'), 0o755),
    );
    const batch = [];
    for (const [name] of files) batch.push(await suggest(['é', '', 'c'], { rightLine: 2 }, name));
    expect((await apply(batch)).status).toBe(200);

    await pull(2);
    for (const [name, [, text, codec]] of Object.entries(cases)) {
      expect(await read(name)).toEqual(Buffer.from(text, codec));
    }
    expect(await tree.git('ls-tree', 'HEAD', 'unended')).toMatch(/^100755/);
  });

  it('refuses a whole batch with the reason, and changes nothing', async () => {
    const files = {
      'a.txt': numbered(8),
      'README.md': 'Bye\n',
      latin: Buffer.from('ü\n', 'latin1'),
      blob: 'text\n',
    };
    const { id, tree, path, suggest, apply } = await reviewOf(files, ({ folder }) =>
      symlink('a.txt', join(folder, 'link')),
    );
    const good = await suggest(['x'], { startLine: 1, rightLine: 2 });
    const refused = [
      [await suggest(['x'], { startLine: 6, rightLine: 8 }), 'is stale'],
      [await suggest(['x'], { rightLine: 1 }, 'blob'), 'is stale'],
      [await suggest(['x'], { rightLine: 2 }), `overlaps the one in comment ${good}`],
      [await suggest(['line 4'], { rightLine: 4 }), 'changes nothing'],
      [await suggest(['x'], { leftLine: 1 }, 'README.md'), 'right side'],
      [await suggest(['x'], { rightLine: 1 }, 'link'), 'symlink'],
      [await suggest(['蜂'], { rightLine: 1 }, 'latin'), 'Latin-1 file cannot hold. Leave'],
      [await suggest(['\uFFFD'], { rightLine: 1 }, 'latin'), 'push the file in UTF-8'],
      [(await world.reviewer.comment(id, 'Words')).id, 'holds no suggestion'],
    ];
    await tree.propose('Edit', {
      'a.txt': numbered(8).replace('line 7', 'seven'),
      blob: 'text\n\0',
    });

    for (const [comment, reason] of refused) {
      const { status, text } = await apply([good, comment]);
      expect([status, text]).toEqual([409, expect.stringContaining(reason)]);
    }
    const unseen = await world.author.send('POST', path, { comments: [good], edits: [1] });
    expect(unseen.text).toContain('edited meanwhile');
    expect((await apply([])).status).toBe(400);
    expect((await world.reviewer.send('POST', path, { comments: [good] })).status).toBe(403);
    await world.author.move(id, 'archived');
    expect((await apply([good])).text).toContain('Reopen it first');
    expect((await world.author.review(id)).versions).toHaveLength(2);
    expect((await world.author.get(`comments/${good}`)).comments[0].appliedIn).toBeUndefined();
  });
});

describe('an applied suggestion', () => {
  it.each([
    ['replaces its line', ['three']],
    ['adds lines around its own', ['before', 'line 3', 'after']],
    ['deletes its line', []],
  ])('that %s can be applied again only once a push has undone it', async (_name, lines) => {
    const { id, tree, suggest, apply, pull } = await reviewOf();
    const comment = await suggest(lines, { rightLine: 3 });
    const state = () => world.author.get(`reviews/${id}/comments/${comment}/suggestion`);
    await apply([comment]);
    await pull(2);
    await tree.propose('Keep it', { 'b.txt': 'b\n' });
    expect(await state()).toEqual({ dropped: false });
    expect((await apply([comment])).text).toContain('already applied in version 2');

    await tree.propose('Undo it', { 'a.txt': numbered(8) });
    expect(await state()).toEqual({ dropped: true });
    expect((await apply([comment])).json.data.comments).toMatchObject([{ appliedIn: 5 }]);
    expect(await state()).toEqual({ dropped: false });
  });

  it('is not marked so if it was edited while its version was being written', async () => {
    const { id, suggest, apply, pull, read } = await reviewOf();
    const comment = await suggest(['three'], { rightLine: 3 });
    const body = '```suggestion\ndrei\n```';
    // The edit comes after the suggestion was read, and before its version is recorded.
    const { prototype } = world.app.depots.open((await world.author.review(id)).depot).constructor;
    const { writeCommit } = prototype;
    const pause = vi
      .spyOn(prototype, 'writeCommit')
      .mockImplementationOnce(async function (commit) {
        await world.reviewer.post(`comments/${comment}/edit`, { body });
        return writeCommit.call(this, commit);
      });
    const { status } = await apply([comment]);
    pause.mockRestore();

    await pull(2);
    const [stored] = (await world.author.get(`comments/${comment}`)).comments;
    expect([status, stored.body, stored.appliedIn]).toEqual([200, body, undefined]);
    expect(String(await read('a.txt'))).toContain('line 2\nthree\nline 4');
  });
});
