import { PIXEL } from '../server/testing/access/scenes.ts';
import { lfsPath, storeLarge } from '../server/testing/large-files.ts';
import { startGitHost, UPSTREAM_PASSWORD } from '../server/testing/services/upstream.ts';
import { expectAccessible } from './axe.ts';
import { button, chooseFrom, expect, test, visit } from './fixtures.ts';

test('an administrator mirrors an upstream, hears of a rewrite, and makes it the primary', async ({
  world,
  open,
}) => {
  const host = await startGitHost();
  try {
    const { name, url, tree } = await host.addRepository();
    const page = await open(world.admin, '/depots');
    const dialog = page.getByRole('dialog');
    const row = page.getByRole('listitem').filter({ has: page.getByRole('heading', { name }) });
    const menu = `Actions for ${name}`;

    await button(page, 'Add depot').click();
    await dialog.getByLabel('Import from').fill(url);
    await dialog.getByLabel('Keep it as a mirror').check();
    await dialog.getByLabel('Upstream user').fill('reader');
    await dialog.getByLabel('Password or token').fill(UPSTREAM_PASSWORD);
    await button(dialog, 'Check and mirror').click();
    await expect(dialog.getByLabel('Import from')).toHaveAccessibleDescription(/cannot push to/);
    await dialog.getByLabel('Upstream user').fill('waggle');
    await button(dialog, 'Check and mirror').click();
    await expect(row).toContainText('Fetched');

    await chooseFrom(page, menu, 'Upstream settings');
    await dialog.getByLabel('Time between fetches').selectOption('1 hour');
    await expectAccessible(dialog);
    await button(dialog, 'Check and save').click();
    await expect(dialog).toBeHidden();
    await chooseFrom(page, menu, 'Fetch on a webhook');
    await button(dialog, 'Make an address').click();
    const hook = await dialog.locator('code').innerText();
    await expectAccessible(dialog);
    await button(dialog, 'Ok').click();

    await tree.amend('Start again');
    await tree.push('refs/heads/main', '--force');
    await world.visitor.post(hook);
    await expect(row.getByRole('alert')).toContainText('rewrote main, dropping a commit');
    await visit(page, '/');
    await page.getByText('All', { exact: true }).click();
    await expect(
      page.getByText(/Someone committed change \d+ \(\w{10}\) upstream/).first(),
    ).toBeVisible();
    await page.getByRole('link', { name: `The mirror ${name} needs attention.` }).click();

    host.close();
    await chooseFrom(page, menu, 'Fetch now');
    await expect(row).toContainText(`cannot fetch from ${url}`);
    await button(row, 'Dismiss').click();
    await expect(row).not.toContainText('rewrote');
    await chooseFrom(page, menu, 'Make primary');
    await dialog.getByLabel('Skip the last fetch').check();
    await expectAccessible(dialog);
    await button(dialog, 'Make primary').click();
    await expect(row).not.toContainText('Mirror');
  } finally {
    host.close();
  }
});

test('an image in Git LFS is shown and compared, and its lock can be broken', async ({
  world,
  open,
}) => {
  const { author, reviewer } = world;
  const { depot, tree } = await world.newReview();
  await tree.git('reset', '--hard', 'origin/main');
  await tree.commit('Add a dot', { 'dot.png': await storeLarge(author, depot, PIXEL) });
  await tree.push('refs/heads/main');
  const repainted = await storeLarge(author, depot, Buffer.concat([PIXEL, Buffer.of(0)]));
  const id = await tree.propose('Repaint', { 'dot.png': repainted });

  const page = await open(reviewer, `/reviews/${id}`);
  const drawn = () =>
    page
      .locator('img[src*="/contents/"]')
      .evaluateAll((images) => images.map((one) => one.naturalWidth));
  await expect.poll(drawn).toEqual([1, 1]);

  await visit(page, `/files/${depot}/main/dot.png`);
  await expect.poll(drawn).toEqual([1]);
  await author.send('POST', lfsPath(depot, 'locks'), { path: 'dot.png' });
  await expect(page.getByText('Locked by')).toContainText('Test Author');

  await visit(page, '/depots');
  await chooseFrom(page, `Actions for ${depot}`, 'Locked files');
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('dot.png');
  await expectAccessible(dialog);
  await button(dialog, 'Break lock').click();
  await expect(dialog).toContainText('not pushed yet');
  await button(dialog, 'Break lock').click();
  await expect(dialog).toContainText('No file is locked.');
});
