import { numbered } from '../server/testing/work-tree.ts';
import { button, commentsIn, expect, test, typeOnLine } from './fixtures.ts';

const block = (line: string) => `\`\`\`suggestion\n${line}\n\`\`\``;

test('a range is suggested, and applied in a batch, live in both windows', async ({
  world,
  open,
}) => {
  const { id, path, file, tree } = await world.newReview(
    { 'other.txt': 'x\n' },
    { 'file.txt': numbered(7) },
  );
  await world.admin.comment(id, block('the end'), { file: file(), rightLine: 7 });
  const reviewer = await open(world.reviewer, path);
  const author = await open(world.author, path);

  await typeOnLine(reviewer, 'added line 4', 'Shorter:');
  await button(reviewer, 'Suggest').click();
  await button(reviewer, 'Comment on added line 2').click({ modifiers: ['Shift'] });
  await reviewer.getByLabel('First line').press('ArrowUp');
  await reviewer.getByLabel('Last line').fill('5');
  const box = reviewer.getByLabel('Write a comment');
  await expect(box).toHaveValue(`Shorter:\n${block('line 3\nline 4\nline 5')}`);
  await box.fill('');
  await button(reviewer, 'Suggest').click();
  await expect(box).toBeFocused();
  await reviewer.keyboard.insertText('!');
  await expect(box).toHaveValue(block('line 3\nline 4\nline 5!'));
  await box.fill(`Shorter:\n${block('<b>middle</b>')}`);
  await button(reviewer, 'Post').click();

  await button(author, 'Show 1 new thread').click();
  const posted = commentsIn(author).filter({ hasText: 'Lines 3-5' });
  await expect(posted.getByRole('deletion')).toHaveText(['line 3', 'line 4', 'line 5']);
  await expect(posted.getByRole('insertion')).toHaveText(['<b>middle</b>']);
  await expect(button(reviewer, 'Apply')).toHaveCount(0);

  await button(posted, 'Add to batch').click();
  await button(author, 'Add to batch').click();
  await button(posted, 'Apply batch of 2').click();
  for (const page of [author, reviewer]) {
    await expect(page.getByText('Applied in version 2')).toHaveCount(2);
  }
  await tree.git('fetch', 'origin', `refs/reviews/${id}/2`);
  expect(await tree.git('show', 'FETCH_HEAD:file.txt')).toBe(
    'line 1\nline 2\n<b>middle</b>\nline 6\nthe end',
  );
});

test('a stale suggestion is refused with the reason', async ({ world, open }) => {
  const { id, path, file, tree } = await world.newReview();
  await world.reviewer.comment(id, block('2'), { file: file(), rightLine: 2 });
  await tree.propose('Again', { 'file.txt': 'one\nDEUX\nthree\n' });
  const author = await open(world.author, `${path}#comments`);

  await button(author, 'Apply').click();
  await expect(commentsIn(author)).toContainText(/Nothing was applied.*changed since version 1/);
});

test('what is being written belongs to the version on screen', async ({ world, open }) => {
  const { id, path, file, tree } = await world.newReview();
  await world.admin.comment(id, 'Too loud', { file: file(), rightLine: 2 });
  const page = await open(world.reviewer, path);
  await typeOnLine(page, 'line 3', 'Follows its line');
  await button(page, 'Comment on line 1').click();
  await page.locator('textarea:focus').fill('Loses its line');
  await tree.propose('Calmer', { 'file.txt': 'zero\nuno\nTwo\nthree\n' });
  await expect(page.getByText('Version 2 is here')).toBeVisible();
  await page.getByRole('link', { name: /^Comments/ }).click();
  await expect(page.getByText('Only version 1')).toBeVisible();
  await page.getByLabel('Write a comment').last().fill('On the first');
  await button(page, 'Post').last().click();

  await page.getByRole('link', { name: 'Show all of it' }).click();
  const holding = (text: string) => page.locator('[data-row]', { hasText: text });
  await expect(holding('Follows its line')).toContainText('three');
  await expect(holding('Follows its line').getByLabel('Last line')).toHaveValue('4');
  await expect(holding('Loses its line')).toContainText('Outdated');
  await button(holding('Follows its line'), 'Post').click();

  const thread = page.locator('section', { hasText: 'Too loud' }).last();
  await button(thread, 'Reply').click();
  await button(thread, 'Suggest').click();
  await expect(thread.getByLabel('Write a reply')).toHaveValue(block('zero\nuno\nTwo'));
  await thread.getByLabel('First line').fill('3');
  await expect(thread.getByLabel('Write a reply')).toHaveValue(block('Two'));
  await button(thread, 'Post').click();
  await expect
    .poll(async () => (await world.author.get(`reviews/${id}/comments`)).comments.slice(1))
    .toMatchObject([
      { context: { version: 1 } },
      { context: { version: 2, rightLine: 4 } },
      { context: { version: 2, lines: ['Two'] } },
    ]);
});
