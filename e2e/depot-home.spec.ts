import { readFileSync } from 'node:fs';
import { button, chooseFrom, expect, test } from './fixtures.ts';

const link = (within, name: string) => within.getByRole('link', { name, exact: true });
const tab = (page, name: string) =>
  link(page.getByRole('navigation', { name: 'This depot' }), name);

test("a depot's branches and tags are live, and a tag is browsed and downloaded", async ({
  world,
  open,
}) => {
  const { depot, tree } = await world.newReview();
  const page = await open(world.author, `/depots/${depot}`);
  await expect(link(page, 'file.txt')).toBeVisible();
  await tab(page, 'Reviews').click();
  await expect(page.locator('tbody tr')).toHaveText([new RegExp(`Work on ${depot}`)]);

  await tab(page, 'Branches').click();
  await expect(link(page, 'main')).toBeVisible();
  await tree.push('refs/heads/fix/a');
  const row = page.getByRole('row', { name: /^fix\/a/ });
  await expect(link(row, '1 ahead, 0 behind')).toBeVisible();
  const body = { base: 'main', head: 'fix/a' };
  const [{ id }] = (await world.reviewer.post(`depots/${depot}/reviews`, body)).reviews;
  await expect(link(row, `Review ${id}`)).toBeVisible();
  await button(row, 'Delete fix/a').click();
  await expect(page.getByText('It has a commit that is not on main.')).toBeVisible();
  await button(page, 'Delete').click();
  await expect(row).toHaveCount(0);

  await tab(page, 'Tags').click();
  await expect(page.getByText('No tags.')).toBeVisible();
  await tree.push('refs/tags/v1.0');
  const download = page.waitForEvent('download');
  await button(page, 'Download .zip').click();
  expect(readFileSync(await (await download).path(), 'latin1')).toContain(`${depot}/file.txt`);
  await link(page, 'v1.0').click();
  await expect(page.getByRole('heading', { name: '@v1.0' })).toBeVisible();
  await expect(button(page, 'Add')).toHaveCount(0);
  await link(page, 'file.txt').click();
  await expect(page.getByText('TWO', { exact: true })).toBeVisible();
});

test('files are added to a folder, and a shelved change is discarded', async ({ world, open }) => {
  const { depot } = await world.newReview({ 'file.txt': 'one\n', 'docs/a.md': 'a\n' });
  const page = await open(world.author, `/files/${depot}/main/docs`);
  await chooseFrom(page, 'Add', 'Upload');
  const chosen = ['a.md', 'b.md'].map((name) => ({
    name,
    mimeType: 'text/plain',
    buffer: Buffer.from('Uploaded\n'),
  }));
  await page.locator('input[type="file"]').setInputFiles(chosen);
  await expect(page.getByText('Replaces')).toHaveCount(1);
  await page.getByLabel('Changelist description').fill('Two pages');
  await page.getByLabel('Shelve', { exact: true }).check();
  await button(page, 'Shelve').click();
  await expect(page.getByRole('heading', { name: /Two pages/ })).toBeVisible();

  const other = await open(world.reviewer, new URL(page.url()).pathname);
  await expect(button(other, 'Request review')).toBeVisible();
  await button(page, 'Discard').click();
  await expect(other.getByText('Discarded')).toBeVisible();
  await expect(button(page, 'Restore')).toBeVisible();

  await page.goBack();
  await chooseFrom(page, 'Add', 'New file');
  await page.getByLabel('Path').last().fill('docs/new.md');
  await button(page, 'Open in the editor').click();
  await expect(page).toHaveURL(/\/edits\/\w+\?file=.*new\.md/);
});

test("a project's changes follow their path and filters", async ({ world, open }) => {
  const { depot, tree } = await world.newReview();
  await tree.commit('In docs', { 'docs/a.md': 'a\n' });
  await tree.push('refs/heads/main');
  const branches = [{ name: 'Main', paths: `//${depot}/main/...` }];
  await world.admin.post('projects', { name: depot, members: ['author'], branches });
  const page = await open(world.author, `/projects/${depot}/changes/${depot}/main/docs`);
  await expect(page.locator('tbody tr')).toHaveText([/In docs/]);

  await page.getByRole('textbox', { name: 'File or folder' }).fill('file.txt');
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(`/projects/${depot}/changes/${depot}/main/file.txt`);
  await expect(page.locator('tbody tr')).toHaveText([/Work on/, /Start/]);
  await page.getByRole('textbox', { name: 'User' }).fill('author');
  await page.keyboard.press('Enter');
  await expect(page.locator('tbody tr')).toHaveText([/Work on/]);
});
