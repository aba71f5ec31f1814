import { describe, expect, it, vi } from 'vitest';
import { sharedServer } from '../testing/test-server.ts';
import { numbered } from '../testing/work-tree.ts';

const world = sharedServer();

const LINES = 20_000;
const text = numbered(LINES, 'größe "ist" 😀 in line');

describe('a large file', () => {
  it('has the diff that a small one would, also in UTF-16', async () => {
    const edited = text.replaceAll('7\n', '7!\n');
    const utf16 = (one) => Buffer.from(`\uFEFF${one}`, 'utf16le');
    const { depot, tree } = await world.newDepot({ a: text, b: utf16(text) });
    const id = await tree.propose('Edit', { a: edited, b: utf16(`${text}more\n`) });
    const diffs = [];
    for (const { left, right } of (await world.author.get(`reviews/${id}/files`)).files) {
      diffs.push(
        (await world.author.get(`depots/${depot}/diff?left=${left.id}&right=${right.id}`)).diff,
      );
    }

    expect([diffs[0].left.text === text, diffs[0].right.text === edited]).toEqual([true, true]);
    const sevenths = Array.from({ length: LINES / 10 }, (_, ten) => 10 * ten + 6);
    expect(diffs[0].edits.map(({ before }) => before.start)).toEqual(sevenths);
    expect(diffs[1].edits).toMatchObject([{ after: { start: LINES, end: LINES + 1 } }]);
  });

  it('is read once for all its comments, and not again for the next listing', async () => {
    const { tree } = await world.newDepot();
    const id = await tree.propose('Add', { a: text });
    for (const rightLine of [10, 10_000, 19_000]) {
      await world.reviewer.post(`reviews/${id}/comments`, {
        body: 'Hm',
        context: { file: 'a', rightLine },
      });
    }
    await tree.propose('Indent', { a: `first\n${text.replace(/^(.* 10\d{3})$/gm, '  $1')}` });

    const run = vi.spyOn(world.app.threads, 'run');
    for (const who of [world.author, world.reviewer]) {
      const { comments } = await who.get(`reviews/${id}/comments`);
      const sorted = comments.toSorted((one, other) => one.id - other.id);
      expect(sorted.map(({ position }) => position.rightLine)).toEqual([11, null, 19_001]);
    }
    expect(run.mock.calls.map(([, name]) => name)).toEqual(['followLines']);
  });
});
