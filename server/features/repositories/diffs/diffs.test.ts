import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { diffLines } from '../../../../models/rules/repositories/diffs/diff-lines.ts';
import { sharedServer } from '../../../testing/test-server.ts';

const world = sharedServer({ limits: { diff_bytes: 1024 } });

const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');

async function compare(before, after, options = '') {
  const { depot, tree } = await world.newDepot({ file: before });
  const id = await tree.propose('Change', { file: after });
  const [{ left, right }] = (await world.visitor.get(`reviews/${id}/files`)).files;
  const { diff } = await world.visitor.get(
    `depots/${depot}/diff?left=${left.id}&right=${right.id}${options}`,
  );
  const changed = diffLines(diff)
    .filter(({ kind }) => kind !== 'context')
    .map((line) => (line.left ? `-${line.left} ${line.text}` : `+${line.right} ${line.text}`));
  return { depot, left, right, diff, changed };
}

it('tells which edits change only formatting, if it is asked', async () => {
  const [before, after] = ['a(1,2);\nb();\nc(3);\n', 'a(1, 2);\nb();\nc(4);\n'];
  const { depot, left, right, diff } = await compare(before, after, '&formattingOf=a.js');
  expect([diff.edits.length, diff.reformatted]).toEqual([2, [0]]);
  const asked = `depots/${depot}/diff?left=${left.id}&right=${right.id}`;
  expect((await world.visitor.get(asked)).diff).not.toHaveProperty('reformatted');
  const asText = await world.visitor.get(`${asked}&formattingOf=a.txt`);
  expect(asText.diff.formattingKept).toBe('language');
});

describe('a list of files', () => {
  it("marks those that the base's attributes call generated, or not", async () => {
    const { tree } = await world.newDepot({
      '.gitattributes': '*.out linguist-generated\n*.lock -linguist-generated\n',
      'my api/.gitattributes': '*.ts linguist-generated=true\nown.out linguist-generated=false\n',
    });
    const marks = {
      'a.lock': false,
      'a.out': true,
      'a.ts': undefined,
      'my api/b.ts': true,
      'my api/own.out': false,
      'new\nline/c.out': true,
      'sly/.gitattributes': undefined,
      'sly/hidden.ts': undefined,
    };
    const added = Object.keys(marks).map((path) => [path, '* linguist-generated\n']);
    const id = await tree.propose('Add', Object.fromEntries(added));
    const { files } = await world.visitor.get(`reviews/${id}/files`);
    expect(files.map(({ path, generated }) => [path, generated])).toEqual(Object.entries(marks));
  });
});

describe('a search of contents', () => {
  it('takes the text as written, in any case and encoding', async () => {
    const { depot, left, right } = await compare('grüße ab\n', utf16('Grüße (a.)\n'));
    const search = (text, ids = `${left.id},${right.id}`) =>
      world.visitor.send('GET', `depots/${depot}/matches?${new URLSearchParams({ ids, text })}`);

    expect((await search('GRÜ')).json.data.ids).toEqual([left.id, right.id]);
    expect((await search('(a.')).json.data.ids).toEqual([right.id]);
    expect((await search('a', 'HEAD')).status).toBe(400);
    expect((await search('a', '1'.repeat(40))).status).toBe(404);
  });
});

describe("a file's diff", () => {
  it.each([
    ['CRLF', 'a\r\nb\r\n', 'a\r\nB\r\n', ['-2 b', '+2 B'], 'UTF-8'],
    ['a BOM', '\uFEFFa\n', '\uFEFFb\n', ['-1 a', '+1 b'], 'UTF-8'],
    ['only a BOM before', '\uFEFF', 'a\n', ['+1 a'], 'UTF-8'],
    ['no final newline', 'a\nb', 'a\nb\n', ['-2 b', '+2 b'], 'UTF-8'],
    [
      'breaks that are not LF',
      'a\r@@ -5 +5 @@\nb\n',
      'A\r@@ -5 +5 @@\nb\n',
      ['-1 a\r@@ -5 +5 @@', '+1 A\r@@ -5 +5 @@'],
      'UTF-8',
    ],
    ['an emptied file', 'a\nb\n', '', ['-1 a', '-2 b'], 'UTF-8'],
    ['UTF-16', utf16('上\nx\nz\n'), utf16('上\nü\nz\n'), ['-2 x', '+2 ü'], 'UTF-16LE'],
    [
      'Latin-1',
      'x\n',
      iconv.encode('Noël à 5 €\n', 'cp1252'),
      ['-1 x', '+1 Noël à 5 €'],
      'Latin-1',
    ],
    [
      'Latin-1 that is valid Shift-JIS',
      'x\n',
      iconv.encode('Crème\n', 'cp1252'),
      ['-1 x', '+1 Crème'],
      'Latin-1',
    ],
    [
      'Shift-JIS',
      'x\n',
      iconv.encode('ソースを表示\n', 'sjis'),
      ['-1 x', '+1 ソースを表示'],
      'Shift-JIS',
    ],
  ])('reads %s', async (_name, before, after, expected, encoding) => {
    const { changed, diff } = await compare(before, after);
    expect(changed).toEqual(expected);
    expect(diff.right.encoding).toBe(encoding);
  });

  it.each([
    ['UTF-8', (text) => text],
    ['UTF-16', utf16],
  ])('ignores whitespace in %s when asked', async (_name, encode) => {
    const { changed } = await compare(
      encode('\ta\nb\nc\n'),
      encode('  a\nb\r\nC\n'),
      '&ignoreWs=1',
    );
    expect(changed).toEqual(['-3 c', '+3 C']);
  });

  it('has no lines for a binary file, whose bytes download unchanged and cannot run', async () => {
    const bytes = Buffer.from('\0<script>\xff', 'latin1');
    const { depot, right, diff } = await compare('text\n', bytes);
    expect(diff).toMatchObject({ right: { format: 'binary', size: 10 }, edits: [] });

    const response = await fetch(
      `${world.url}/api/v11/depots/${depot}/contents/${right.id}?filename=a.html`,
    );
    expect(Buffer.from(await response.arrayBuffer())).toEqual(bytes);
    expect(response.headers.get('content-type')).toBe('application/octet-stream');
    expect(response.headers.get('content-disposition')).toMatch(/^attachment; filename="?a.html/);
  });

  it('is searched within a budget, past which a content counts as a possible match', async () => {
    const { depot, tree } = await world.newDepot();
    const files = Object.fromEntries(['a', 'b', 'c'].map((name) => [name, name.repeat(600)]));
    const listing = await world.visitor.get(`reviews/${await tree.propose('Add', files)}/files`);
    const ids = listing.files.map(({ digest }) => digest);
    const query = ids.map((id) => `ids=${id}`).join('&');
    expect((await world.visitor.get(`depots/${depot}/matches?text=z&${query}`)).ids).toEqual([
      ids[2],
    ]);
  });

  it('leaves a file past the limit unread', async () => {
    const { diff } = await compare('x\n', 'x'.repeat(1025));
    expect(diff.right).toEqual({ format: 'tooLarge', size: 1025 });
  });

  it("cannot reach another depot's content", async () => {
    const { right } = await compare('a\n', 'only here\n');
    const { depot } = await world.newDepot();
    expect((await world.visitor.send('GET', `depots/${depot}/diff?right=${right.id}`)).status).toBe(
      404,
    );
  });
});
