import { numbered } from '../server/testing/work-tree.ts';
import { expectAccessible } from './axe.ts';
import { button, commentsIn, expect, LOADED, move, test, typeOnLine } from './fixtures.ts';

test('a comment that arrives above the reader moves their line by 0 px', async ({
  world,
  open,
}) => {
  const { id, path, file } = await world.newReview(undefined, { 'long.txt': numbered(400) });
  await world.reviewer.comment(id, 'Joined');
  const page = await open(world.reviewer, path);
  await expect(page.getByText('line 1', { exact: true })).toBeVisible();
  await page.evaluate(() => window.scrollTo(0, 4000));
  const line = page.getByText('line 200', { exact: true });
  await expect(line).toBeInViewport();
  await typeOnLine(page, 'added line 202', 'Still typing');
  const { y } = await line.boundingBox();

  for (const rightLine of [180, 5])
    await world.author.comment(id, 'Above', { file: file('long.txt'), rightLine });
  await expect(page.getByRole('link', { name: 'Comments 3' })).toBeVisible();
  await expect(commentsIn(page)).toHaveCount(1);
  expect((await line.boundingBox()).y).toBe(y);
  await expect(page.getByLabel('Write a comment')).toBeFocused();
});

test('a comment typed while a version arrives stays with the line its writer saw', async ({
  world,
  open,
}) => {
  const { id, tree, path } = await world.newReview();
  const writer = await open(world.reviewer, path);
  await typeOnLine(writer, 'added line 2', 'About TWO');
  await tree.propose('Insert', { 'file.txt': 'zero\none\nTWO\nthree\n' });
  const reader = await open(world.author, path);
  await expect(button(reader, 'Comment on added line 3')).toBeVisible();
  await button(writer, 'Post').click();

  await button(reader, 'Show 1 new thread').click();
  await expect(reader.locator('[data-row]', { hasText: 'About TWO' }).locator('code')).toHaveText([
    'two',
    'TWO',
  ]);
  const [{ context }] = (await world.author.get(`reviews/${id}/comments`)).comments;
  expect(context).toMatchObject({ version: 1, rightLine: 2 });
});

test('names, code and comments stay text', async ({ world, open }) => {
  const attack = '<img src=x onerror="window.ran = true">';
  const name = `${attack} 100% #1?.html`;
  const { id, path, file } = await world.newReview(undefined, {
    [name]: `${attack}\nleft\u202Eright\n`,
  });
  await world.author.comment(id, `${attack} [link](javascript:window.ran=true)`, {
    file: file(name),
    rightLine: 1,
  });

  const page = await open(world.visitor, path, LOADED);
  await expect(commentsIn(page)).toContainText(attack);
  await expect(page.getByRole('main')).toContainText('leftU+202Eright');
  await expect(page.locator('a[href^="javascript"], main img')).toHaveCount(0);
  await page.getByRole('link', { name: 'Home' }).click();
  await expect(page.getByRole('listitem').first()).toContainText(`${name}:1`);
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
});

test('a visitor reads, unfolds context, and is asked to log in to act', async ({ world, open }) => {
  const { path } = await world.newReview({ 'a.txt': numbered(30) }, { 'a.txt': numbered(31) });
  const page = await open(world.visitor, path, { viewport: { width: 390, height: 800 } });
  await button(page, 'Show 20 more lines above').click({ modifiers: ['Shift'] });
  await button(page, 'Show 26 unchanged lines').click();
  await expect(page.getByText('line 1', { exact: true })).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);

  await expect(button(page, 'Change state')).toBeDisabled();
  await button(page, 'Comment on line 1').click();
  await expectAccessible(page.getByRole('dialog', { name: 'Log in' }));
  await expect(page.getByRole('dialog', { name: 'Log in' })).toBeVisible();
});

test('a commit that conflicts names the file in its dialog', async ({ world, open }) => {
  const names = ['file.txt', ...[1, 2, 3].map((n) => `${'long name '.repeat(12)}${n}.txt`)];
  const filesOf = (text) => Object.fromEntries(names.map((name) => [name, text]));
  const { depot, path } = await world.newReview(filesOf('one\n'), filesOf('ONE\n'));
  const other = await world.admin.clone(depot);
  await other.commit('Clash', filesOf('1\n'));
  await other.git('push');

  const page = await open(world.reviewer, path);
  await move(page, 'Approve and Commit');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText(
    'conflicts with main in file.txt',
  );
  await button(page.getByRole('dialog'), 'Show more').click();
  await expect(button(page.getByRole('dialog'), 'Show less')).toBeVisible();
  await button(page, 'Cancel').click();
  await expect(page.getByText('Needs Review', { exact: true })).toBeVisible();
});

test('a shelved change opens at its link, and can get a review from there', async ({
  world,
  open,
}) => {
  const { tree } = await world.newReview();
  await tree.amend('Put aside', { 'file.txt': 'shelved text\n' });
  const { change } = await tree.push('refs/shelve/main');

  const page = await open(world.author, `/changes/${change}`);
  await expect(page.getByText('shelved text')).toBeVisible();
  await button(page, 'Request review').click();
  await expect(page.getByRole('heading', { name: /Put aside Review \d+/ })).toBeVisible();
});
