import { readFileSync } from 'node:fs';
import { numbered } from '../server/testing/work-tree.ts';
import { button, chooseFrom, expect, LOADED, test, visit } from './fixtures.ts';

const link = (within, name: string) => within.getByRole('link', { name, exact: true });
const line = (page, number: number) => page.locator(`[data-line="${number}"]`);
const mode = (page, name: string) => page.getByRole('radiogroup').getByText(name).click();

function tetrahedron(height: number) {
  return `v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 ${height}\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n`;
}

test('someone browses a depot, while another pushes to it', async ({ world, open }) => {
  const { depot, tree } = await world.newReview({
    'README.md': '<h1>Hive</h1>\n\n![Logo](art/logo.svg) [Guide](docs/a%20b.md#set-up)\n',
    'art/logo.svg':
      '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="10"><script>top.ran = 1</script></svg>',
    'docs/a b.md': `${'Filler\n\n'.repeat(80)}## Set up\n\n[Code](../src/a%2312.js)\n`,
    'src/a#12.js': 'const a = 1;\nconst b = 2;\n',
    'gone.txt': 'last words\n',
  });
  await tree.git('reset', '--hard', 'origin/main');
  await tree.push('refs/heads/release/1.0');

  const page = await open(world.reviewer, '/files');
  // The server is shared, and a long list of depots is drawn only as it is scrolled.
  await expect(async () => {
    await page.keyboard.press('End');
    expect(await link(page, depot).count()).toBe(1);
  }).toPass();
  await link(page, depot).click();
  await link(page, 'main').click();
  await expect(page.getByRole('heading', { name: 'Hive' })).toBeVisible();
  await expect(page.getByAltText('Logo')).toHaveJSProperty('naturalWidth', 20);

  await tree.commit('Count on', { 'gone.txt': null, 'src/a#12.js': 'const a = 1;\nlet b = 3;\n' });
  await tree.push('refs/heads/main');
  await expect(page.getByRole('row', { name: /^src/ })).toContainText('Count on');
  await expect(page.getByText('gone.txt')).toHaveCount(0);
  await chooseFrom(page, 'More for this folder', 'Show deleted');
  await expect(page.getByRole('row', { name: /^gone.txt/ })).toContainText('deleted');

  const download = page.waitForEvent('download');
  await chooseFrom(page, 'More for this folder', 'Download .zip');
  expect(readFileSync(await (await download).path(), 'latin1')).toContain(`${depot}/docs/a b.md`);
  await expect(page.getByText('Downloading…')).toBeHidden();
  await button(page, 'Clone').click();
  await expect(page.getByText(`/git/${depot}.git`)).toBeVisible();

  await link(page, 'Guide').click();
  await expect(page.getByRole('heading', { name: 'Set up' })).toBeInViewport();
  await link(page.getByRole('region', { name: 'a b.md' }), 'Code').click();
  await expect(line(page, 2).getByText('let')).toHaveAttribute('style', /syntax-keyword/);
  await mode(page, 'Annotate');
  await expect(line(page, 1)).toContainText('Start');
  await expect(line(page, 2)).toContainText('Count on');

  await page.getByRole('link', { name: 'History' }).click();
  await link(page, '#1').click();
  await expect(line(page, 2)).toHaveText('const b = 2;');
  await page.getByRole('slider', { name: 'Revision' }).press('ArrowRight');
  await expect(line(page, 2)).toHaveText('let b = 3;');
  await link(page, 'Commits to this file').click();
  await expect(page.getByRole('row')).toHaveCount(3);

  await page.getByRole('combobox', { name: 'Branch' }).fill('rel');
  await page.getByRole('option', { name: 'release/1.0' }).click();
  await expect(line(page, 2)).toHaveText('const b = 2;');
  await page.getByRole('heading', { level: 1 }).click();
  await page.keyboard.press('f');
  await page.getByLabel('Type parts of a path').fill('artlg');
  await expect(page.getByRole('dialog').getByRole('option')).toHaveText(['art/logo.svg']);
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(`/files/${depot}/release/1.0/art/logo.svg`);
  await expect(page.locator('figcaption')).toHaveText('20×10');
  expect(await page.evaluate(() => window.ran)).toBeUndefined();

  const refusal = { error: 403, messages: [{ code: 403, text: 'No.' }], data: null };
  await page.route('**/api/v11/browse?*', (route) => route.fulfill({ status: 403, json: refusal }));
  await page.goBack();
  await expect(page.getByText("You don't have permission to view this file.")).toBeVisible();
  await expect(page).toHaveTitle(/Not Allowed/);
});

test('Enter goes to a file the moment that it is offered', async ({ world, open }) => {
  const { depot } = await world.newReview();
  const page = await open(world.reviewer, `/files/${depot}/main`);
  await link(page, 'file.txt').waitFor();
  await page.route('**/api/v11/paths?*', async (route) => {
    await page.getByLabel('Type parts of a path').evaluate((field) => {
      const enter = new KeyboardEvent('keydown', { key: 'Enter', code: 'Enter', bubbles: true });
      const list = field.closest('[role=dialog]').querySelector('[role=listbox]');
      new MutationObserver(() => field.dispatchEvent(enter)).observe(list, { childList: true });
    });
    await route.continue();
  });
  await button(page, 'Go to file').click();
  await expect(page).toHaveURL(`/files/${depot}/main/file.txt`);
});

test('lines of a long file are linked to, shared and found', async ({ world, open }) => {
  const { depot } = await world.newReview({ 'long.txt': numbered(50_000) });
  const page = await open(world.author, `/files/${depot}/main/long.txt#l40000`);
  await expect(line(page, 40_000)).toBeInViewport();
  expect(await page.locator('[data-line]').count()).toBeLessThan(300);

  await link(page, 'Line 40002').click({ modifiers: ['Shift'] });
  await expect(page).toHaveURL(/#40000-40002$/);
  await expect(page.locator('[data-linked]')).toHaveCount(3);
  await button(page, 'Short link').click();
  const other = await open(world.visitor, await page.getByText(/\/l\/\w+$/).innerText(), LOADED);
  await expect(other).toHaveURL(/\?v=%40%3D\d+#40000-40002$/);
  await expect(other.locator('[data-linked]').last()).toHaveText('line 40002');
  await expect(line(other, 40_002)).toBeInViewport();

  await other.keyboard.press('/');
  await expect(other.locator('input:focus')).toBeVisible();
  await other.keyboard.type('LINE 1234');
  await expect(other.getByText('1 of 11')).toBeVisible();
  await other.keyboard.press('Shift+Enter');
  await expect(line(other, 12_349)).toBeInViewport();
});

test('models are shown, and compared through one camera', async ({ world, open }) => {
  const { depot, path } = await world.newReview(
    { 'a.obj': tetrahedron(1).replaceAll('\n', '\r'), 'broken.stl': 'no model\n' },
    { 'a.obj': tetrahedron(2) },
  );
  const page = await open(world.visitor, `/files/${depot}/main`, LOADED);
  await link(page, 'broken.stl').waitFor();
  const scripts = () => page.evaluate(() => performance.getEntries().map(({ name }) => name));
  expect((await scripts()).join()).not.toContain('Viewer');
  await link(page, 'broken.stl').click();
  await expect(page.getByText('Encountered an error while loading the model.')).toBeVisible();
  expect((await scripts()).join()).toContain('Viewer');

  await visit(page, `/files/${depot}/main/a.obj`);
  const viewer = page.getByRole('application', { name: '3D model' });
  await expect(viewer.locator('canvas, svg')).toBeVisible();
  const addresses = (await scripts()).filter((name) => /^https?:/.test(name));
  expect(addresses.filter((address) => !address.startsWith(world.server.url))).toEqual([]);
  expect(await page.evaluate(() => 'MonacoEnvironment' in window)).toBe(false);

  // Without WebGL the faces are paths, in which a move of the camera can be read.
  await page.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  await page.goto(path);
  await expect(page.getByText('WebGL was not available, so rendering may be slow.')).toBeVisible();
  await expect(viewer.locator('figcaption')).toHaveText(['Before', 'After']);
  await expect(page.locator('code', { hasText: 'v 0 0 2' })).toBeVisible();
  await expect(viewer.locator('svg:has(path)')).toHaveCount(2);
  const drawings = () =>
    viewer.locator('svg').evaluateAll((all) => all.map((svg) => svg.innerHTML));

  async function expectBothToMove(action: () => Promise<void>) {
    const [before, after] = await drawings();
    expect(before).not.toBe(after);
    await action();
    await expect.poll(async () => (await drawings())[0]).not.toBe(before);
    expect((await drawings())[1]).not.toBe(after);
  }
  const sides = viewer.locator('figure');
  await expectBothToMove(() => sides.first().dragTo(sides.last()));
  await expectBothToMove(() => page.mouse.wheel(0, -200));
  await expectBothToMove(() => page.keyboard.press('ArrowUp'));

  await page.addInitScript(() => Reflect.deleteProperty(window, 'SVGSVGElement'));
  await page.goto(`/files/${depot}/main/a.obj`);
  await expect(page.getByText("Model Viewer isn't supported in your browser.")).toBeVisible();
});
