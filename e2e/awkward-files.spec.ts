import { chmodSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { button, expect, LOADED, test } from './fixtures.ts';

const TALL = { ...LOADED, viewport: { width: 1280, height: 2400 } };

const fileIn = (page, path: string) => page.locator(`[data-row][data-file="${path}"]`);

/** A black picture in the simplest format that browsers draw. `width` is a multiple of 4. */
function bitmap(width: number, height: number) {
  const bytes = Buffer.alloc(54 + 3 * width * height);
  bytes.write('BM');
  const fields = { 2: bytes.length, 10: 54, 14: 40, 18: width, 22: height, 26: 1, 28: 24 };
  for (const [at, value] of Object.entries(fields)) bytes.writeUInt16LE(value, Number(at));
  return bytes;
}

function lfsPointer(size: number) {
  return `version https://git-lfs.github.com/spec/v1\noid sha256:${'a'.repeat(64)}\nsize ${size}\n`;
}

test('each odd file says what its lines cannot show', async ({ world, open }) => {
  const cases = [
    ['bidi.js', 'a\n', 'a\u202Eb\n', 'holds bidirectional controls'],
    ['bom.txt', '\uFEFFa\n', 'a\n', 'The byte order mark (BOM) was removed.'],
    ['crlf.txt', 'a\n', 'a\r\n', 'from LF to CRLF'],
    ['data.bin', '\0', '\0\0', 'Download after (2 bytes)'],
    ['emptied.txt', 'gone\n', '', 'The file is now empty.'],
    ['in-lfs.png', lfsPointer(2000), lfsPointer(3000), 'Git LFS, 2,000 to 3,000 bytes'],
    ['latin.txt', Buffer.from('é\n', 'latin1'), 'é\n', 'from Latin-1 to UTF-8'],
    ['package-lock.json', '1\n', '2\n', 'This file is generated'],
    ['run.sh', 'a\nb\n', 'a\nb\n', 'Became executable (100644 to 100755)'],
  ];
  const side = (at: number) => ({
    '.lfsconfig': '[lfs]\nurl = https://lfs.example.com/elsewhere\n',
    ...Object.fromEntries(cases.map((one) => [one[0], one[at]])),
  });
  const { tree, path } = await world.newReview(side(1), side(2));
  chmodSync(join(tree.folder, 'run.sh'), 0o755);
  symlinkSync('../nowhere', join(tree.folder, 'link.svg'));
  await tree.propose('Modes', {});

  const page = await open(world.visitor, path, TALL);
  for (const [name, , , note] of [...cases, ['link.svg', '', '', 'A symbolic link']]) {
    await expect(fileIn(page, name).filter({ hasText: note })).toBeVisible();
  }
  for (const name of ['in-lfs.png', 'package-lock.json', 'run.sh']) {
    await expect(fileIn(page, name).locator('code')).toHaveCount(0);
  }
  await expect(page.locator('main img')).toHaveCount(0);
});

test('pictures are compared in three ways, and an SVG never runs', async ({ world, open }) => {
  const svg =
    '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="10"><script>top.ran = 1</script></svg>\n';
  const { path } = await world.newReview(
    { 'a.bmp': bitmap(32, 32) },
    { 'a.bmp': bitmap(48, 32), 'b.svg': svg, 'c.png': '\0not a picture' },
  );
  const page = await open(world.visitor, path, TALL);
  await expect(page.locator('figcaption')).toHaveText([
    'Before: 32×32',
    'After: 48×32',
    'After: 20×10',
    'After: not a picture that this browser can draw',
  ]);
  await expect(fileIn(page, 'b.svg').locator('code')).toContainText('<script>');
  expect(await page.evaluate(() => window.ran)).toBeUndefined();

  const after = fileIn(page, 'a.bmp').locator('[data-side="right"]');
  await page.getByText('Swipe').click();
  await expect(after).toHaveCSS('clip-path', /50%/);
  await page.getByText('Onion skin').click();
  await page.getByRole('slider', { name: 'Between before and after' }).press('ArrowRight');
  await expect(after).toHaveCSS('opacity', '0.51');
});

test('a 1 MB line starts folded, and opens at its change', async ({ world, open }) => {
  const half = 'call(1);'.repeat(65_536);
  const { path } = await world.newReview(
    { 'bundle.js': `${half}v="1.0.0";${half}needle\n` },
    { 'bundle.js': `${half}v="1.0.1";${half}needle\n` },
  );
  const page = await open(world.visitor, path);
  await expect(page.getByText('very long lines')).toBeVisible();
  await button(page, 'Show it').click();
  await expect(page.getByText('1.0.0', { exact: true })).toBeInViewport();
  await expect(page.getByText('1.0.1', { exact: true })).toBeInViewport();

  await button(page, 'Search the diff').click();
  await expect(page.getByPlaceholder('Search the diff')).toBeFocused();
  await page.keyboard.type('needle');
  await expect(page.getByText('needle', { exact: true }).first()).toBeInViewport();
});
