import { button, expect, LOADED, test } from './fixtures.ts';

const TITLE = 'Search or run a command';

async function ask(page, text: string) {
  await expect(button(page, TITLE)).toBeVisible();
  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type(text);
}

function rowsOf(page, group: string) {
  return page.getByRole('group', { name: group, exact: true }).getByRole('option');
}

test('the palette finds things and runs commands, by keyboard alone', async ({ world, open }) => {
  const { id, file } = await world.newReview({ 'okapi.ts': 'one\n' }, { 'okapi.ts': 'two\n' });
  const page = await open(world.reviewer, '/depots', LOADED);
  const palette = page.getByRole('dialog', { name: TITLE });

  // Nothing typed is lost while the palette's code and its answer are on their way.
  await ask(page, `${id}\n`);
  await expect(page).toHaveURL(new RegExp(`/reviews/${id}\\b`));

  const line = { file: file('okapi.ts'), rightLine: 1 };
  await world.author.comment(id, 'Rename feedOkapi <b>now</b>', line);
  await ask(page, 'okap');
  await expect(rowsOf(page, 'Files').locator('mark')).toHaveText('okap');
  await expect(rowsOf(page, 'Comments')).toContainText('Rename feedOkapi <b>now</b>');
  await expect(rowsOf(page, 'Comments').locator('mark')).toHaveText('Okap');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(page.locator('article[data-marked]')).toContainText('feedOkapi');

  await ask(page, 'search the diff\n');
  await expect(page.getByRole('textbox', { name: /diff/i })).toBeFocused();
  await ask(page, 'qqqq');
  await expect(palette).toContainText('Nothing matches.');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('textbox', { name: /diff/i })).toBeFocused();

  await ask(page, 'keyboard shortcuts\n');
  await expect(page.getByRole('dialog')).toContainText(/Search or run a command(Ctrl\+|⌘)K/);
  await page.keyboard.press('Escape');
  await ask(page, 'dark\n');
  await expect(page.locator('html')).toHaveAttribute('data-mantine-color-scheme', 'dark');
  await ask(page, 'go groups\n');
  await expect(page).toHaveURL(/\/groups$/);
  await ask(page, 'log out\n');
  await expect(button(page, 'Log in').first()).toBeVisible();
});

test('Mod+K works in the editor, and the button serves on a phone', async ({ world, open }) => {
  const { file } = await world.newReview({ 'tapir.ts': 'one\n' }, { 'tapir.ts': 'two\n' });
  const { edits } = await world.author.post('edits', { path: file('tapir.ts') });
  const viewport = { width: 390, height: 800 };
  const page = await open(world.author, `/edits/${edits[0].id}`, { viewport });

  await page.locator('.view-line').first().click();
  await page.keyboard.press('ControlOrMeta+k');
  await expect(page.getByRole('dialog')).toBeVisible();
  await page.keyboard.press('Escape');
  await page.keyboard.press('ControlOrMeta+/');
  await expect(page.locator('.view-line').first()).toHaveText(/\/\/\sone/);
  await expect(page.getByRole('dialog')).toBeHidden();

  await expect(button(page, TITLE)).toBeInViewport({ ratio: 1 });
  await button(page, TITLE).click();
  await page.keyboard.type('tapir');
  await rowsOf(page, 'Files').click();
  await expect(page).toHaveURL(/\/files\/.*\/main\/tapir\.ts$/);
});
