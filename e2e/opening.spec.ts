import { button, commentsIn, expect, LOADED, test, withResolvers } from './fixtures.ts';

const APP = '**/assets/start-*.js';

/** Where every row and control stands. The elements are kept, to tell if they are replaced. */
function placesIn(page) {
  return page.evaluate(() => {
    const parts = '[data-row], article, h1, h2, li, td, :is(main, header) :is(a, button)';
    window.parts ??= [...document.querySelectorAll(parts)];
    return window.parts.map((part) => {
      const { x, y, width, height } = part.getBoundingClientRect();
      part.firstName ??= part.ariaLabel ?? part.textContent.slice(0, 40);
      return `${part.firstName}: ${part.isConnected ? [x, y, width, height].map(Math.round) : 'replaced'}`;
    });
  });
}

/** Opens a page whose app does not arrive until the returned function is called. */
async function openWithoutApp(page, path: string) {
  const { promise, resolve } = withResolvers();
  await page.route(APP, (route) => promise.then(() => route.continue()));
  await page.goto(path, { waitUntil: 'domcontentloaded' });
  await page.evaluate(() =>
    Promise.all([...document.fonts].map((font) => font.status === 'loading' && font.loaded)),
  );
  return async () => {
    resolve();
    await expect(page.locator('header [data-state="live"]')).toBeVisible();
    await page.unroute(APP);
  };
}

test('a review shows from one call made before the click', async ({ world, open }) => {
  const { id, depot, file } = await world.newReview();
  await world.author.comment(id, 'In capitals?', { file: file(), rightLine: 2 });
  const page = await open(world.reviewer, '/reviews', LOADED);

  const answered = page.waitForResponse(/opening/);
  await page.getByRole('link', { name: `Work on ${depot}`, exact: true }).hover();
  await (await answered).finished();
  await page.route('**/api/**', () => undefined);
  await page.mouse.down();
  await page.mouse.up();
  await expect(commentsIn(page)).toContainText('In capitals?');
});

test('with scripts blocked, a review shows its diff and threads, but only to its readers', async ({
  world,
  open,
}) => {
  const { id, depot, path, file, tree } = await world.newReview();
  await world.author.comment(id, 'In **capitals**? </script><!--', { file: file(), rightLine: 2 });
  await tree.amend(`Work on ${depot}`, { 'file.txt': 'zero\none\nTWO\nthree\n' });
  await tree.push(`refs/reviews/${id}`);
  await world.reviewer.post(`drafts/reviews/${id}`, {
    body: 'Only for my eyes',
    context: { file: file(), rightLine: 1, version: 2 },
  });

  const page = await open(world.reviewer, path, { javaScriptEnabled: false, waitsForApp: false });
  const row = page.locator('[data-row]', { hasText: 'TWO' });
  await expect(row.getByRole('article')).toContainText('In capitals? </script><!--');
  await expect(row.locator('strong')).toBeInViewport();
  await expect(page.getByText('Only for my eyes')).toBeVisible();
  await expect(page).toHaveTitle(new RegExp(`Work on ${depot}`));

  const htmlFor = async (person) =>
    (await person.send('GET', path, undefined, { Accept: 'text/html' })).text;
  expect(await htmlFor(world.author)).toContain('capitals');
  expect(await htmlFor(world.author)).not.toContain('Only for my eyes');
  const only = ['author'];
  await world.admin.call('PUT', `depots/${depot}/access`, { readers: only, writers: only });
  for (const outsider of [world.reviewer, world.visitor]) {
    expect(await htmlFor(outsider)).not.toMatch(new RegExp(`capitals|${depot}`));
  }
});

test('the app takes over without moving a pixel, and answers what was done meanwhile', async ({
  world,
  open,
}) => {
  const { id, path, file } = await world.newReview();
  await world.author.comment(id, 'In `capitals`?', { file: file(), rightLine: 2 });
  const participants = [{ id: 'reviewer', required: false }];
  await world.author.post(`reviews/${id}/participants`, { participants });
  const page = await open(world.reviewer, '/livez', { ...LOADED, waitsForApp: false });

  for (const address of [path, '/reviews', '/']) {
    const startApp = await openWithoutApp(page, address);
    const before = await placesIn(page);
    expect(before.join()).toContain('Work on');
    await startApp();
    expect(await placesIn(page), address).toEqual(before);
  }

  const startApp = await openWithoutApp(page, path);
  await button(page, 'Comment on line 3').click();
  await page.keyboard.type('Just so!!');
  await page.keyboard.press('Backspace');
  await startApp();
  await expect(page.getByLabel('Write a comment')).toHaveValue('Just so!');

  // Each of these letters is a shortcut. They are typed before the app, then before the dialog.
  const dialog = withResolvers();
  await page.route('**/assets/FinishDialog-*.js', (route) =>
    dialog.promise.then(() => route.continue()),
  );
  const startAgain = await openWithoutApp(page, path);
  await page.keyboard.type('vworks ');
  await startAgain();
  await page.keyboard.type('for us');
  await page.keyboard.insertText('、了解');
  dialog.resolve();
  await expect(page.getByLabel('Summary')).toHaveValue('works for us、了解');
  await page.keyboard.press('Escape');
  await expect(page.getByText('0 of 1 file read')).toBeVisible();
  await expect(button(page, 'Whitespace ignored')).toHaveCount(0);
});

test("a phone is never shown a wide window's page, and gets its own from then on", async ({
  world,
  open,
}) => {
  const { path } = await world.newReview();
  const options = { viewport: { width: 390, height: 800 }, locale: 'ja', waitsForApp: false };
  const page = await open(world.reviewer, '/livez', options);
  const line = page.getByText('TWO', { exact: true });

  let startApp = await openWithoutApp(page, path);
  await expect(line).toBeHidden();
  await startApp();
  await expect(line).toBeVisible();

  startApp = await openWithoutApp(page, path);
  await expect(page.getByRole('link', { name: 'ファイル 1' })).toBeVisible();
  const before = await placesIn(page);
  await startApp();
  expect(await placesIn(page)).toEqual(before);
});
