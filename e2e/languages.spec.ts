import { numbered } from '../server/testing/work-tree.ts';
import { button, chooseFrom, expect, test } from './fixtures.ts';

test("words, dates and numbers follow the browser's locale, or a choice", async ({
  world,
  open,
}) => {
  const { id, path, file } = await world.newReview({ 'a.txt': '' }, { 'a.txt': numbered(1200) });
  await world.author.comment(id, 'Count on', { file: file('a.txt'), rightLine: 2 });
  const page = await open(world.reviewer, '/livez', { locale: 'ja-JP' });
  await page.route('**/assets/ja-*.js', (route) => route.abort());
  await page.goto(path);
  await expect(page.getByText('Needs Review').first()).toBeVisible();
  await page.unrouteAll();

  await page.reload();
  await expect(page.locator('html')).toHaveAttribute('lang', 'ja');
  await button(page, '賛成').click();
  await expect(page.getByText('承認が必要です。')).toBeVisible();
  await expect(page.locator('time').first()).toHaveAttribute('title', /^\d{4}\/\d\d\/\d\d /);
  await chooseFrom(page, 'その他', 'English');
  await expect(button(page, 'Change state')).toBeVisible();

  const german = await open(world.visitor, path, { locale: 'de-DE' });
  await expect(german.getByText('+1.200').first()).toBeVisible();
  await expect(german.getByText('Needs Review').first()).toBeVisible();
});
