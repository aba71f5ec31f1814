import iconv from 'iconv-lite';
import { expectAccessible } from './axe.ts';
import { button, commentsIn, expect, test, typeOnLine } from './fixtures.ts';

const fileIn = (page, path: string) => page.locator(`[data-row][data-file="${path}"]`);
const cursorIn = (page) => page.locator('[data-row] [data-cursor]');

const FILLER = Array.from({ length: 5 }, (_, at) => `Part ${at}\n\n`).join('');
const guide = (word: string) =>
  `# Guide\n\n[Start](hidden-target)\n\n${FILLER}Feed the ${word}\nin spring.\n`;
const notebook = (line: string) =>
  JSON.stringify({ cells: [{ cell_type: 'code', source: ['import bees\n', line] }] }, null, 1);

test('a document, a table and a notebook are reviewed as what they are', async ({
  world,
  open,
}) => {
  const { id, path, file } = await world.newReview(
    { 'a.md': guide('bees'), 'b.csv': 'hive;kg\nnorth;41\n', 'c.ipynb': notebook('feed(1)') },
    { 'a.md': guide('queen'), 'b.csv': 'hive;kg\nnorth;42\n', 'c.ipynb': notebook('feed(2)') },
  );
  const page = await open(world.reviewer, path, { viewport: { width: 1280, height: 1200 } });
  await expect(page.locator('[data-row] mark')).toHaveText(['bees', 'queen']);
  await expect(fileIn(page, 'b.csv').locator('[title=kg] ins')).toHaveText('42');
  await expect(fileIn(page, 'c.ipynb').locator('samp')).toHaveCount(3);
  await expectAccessible(page.getByRole('main'));

  for (const text of ['queen', 'north', 'feed(1)']) {
    await page.keyboard.press('n');
    await expect(cursorIn(page)).toContainText(text);
  }

  await typeOnLine(page, 'lines 15 to 16', 'Only her?');
  await page.keyboard.press('Control+Enter');
  await expect(commentsIn(page)).toContainText('Only her?');
  await button(fileIn(page, 'a.md'), 'Source').click();
  await expect(fileIn(page, 'a.md').filter({ hasText: 'Only her?' })).toContainText('in spring.');
  await button(fileIn(page, 'a.md'), 'Rendered').click();
  await expect(fileIn(page, 'a.md').filter({ hasText: 'Only her?' })).toContainText(
    'Feed the queen',
  );

  await world.author.comment(id, 'Heavier', { file: file('b.csv'), rightLine: 2 });
  await fileIn(page, 'b.csv').locator('[data-holds]').click();
  await expect(fileIn(page, 'b.csv').filter({ hasText: 'north' })).toContainText('Heavier');

  await button(page, 'Search the diff').click();
  await page.keyboard.type('hidden-target');
  await expect(cursorIn(page)).toHaveText('[Start](hidden-target)');

  const [{ anchor }] = (await world.visitor.get(`reviews/${id}/files`)).files;
  await page.goto('/livez');
  await page.goto(`${path}#${anchor},lr7`);
  await expect(cursorIn(page)).toContainText('Part 1');

  const follower = await open(world.author, path);
  await button(page, 'Present').click();
  await button(follower, 'Join').click();
  await expect(follower.getByText('Part 1')).toBeInViewport();
});

test('a reader hides formatting, and corrects an encoding', async ({ world, open }) => {
  const middle = 'b();\n'.repeat(8);
  const { path } = await world.newReview(
    { 'a.js': `a(1,2);\n${middle}c(3);\n`, 'b.txt': 'a\n' },
    { 'a.js': `a(1, 2);\n${middle}c(4);\n`, 'b.txt': iconv.encode('ağa\n', 'windows-1254') },
  );
  const page = await open(world.visitor, path);
  await page.getByLabel('Read in another encoding').selectOption('Windows-1254');
  await expect(page.getByText('ağa')).toBeVisible();

  await button(page, 'Diff options').click();
  await page.getByRole('switch', { name: 'Hide formatting' }).check();
  await page.keyboard.press('Escape');
  await expect(button(page, 'Show 7 lines, 2 of them only reformatted')).toBeVisible();
  await expect(page.getByText('c(4);')).toBeVisible();
  await button(page, 'Formatting hidden').click();
  await expect(page.getByText('a(1, 2);')).toBeVisible();
});

test('the source opens at the place that was being read', async ({ world, open }) => {
  const text = Array.from({ length: 100 }, (_, at) => `Part ${at}.\n\n`).join('');
  const { path } = await world.newReview({ 'b.txt': 'b\n' }, { 'a.md': text });
  const page = await open(world.reviewer, path);
  await page.mouse.move(800, 400);
  await page.mouse.wheel(0, 1500);
  await expect(fileIn(page, 'a.md').filter({ hasText: 'Part 0.' })).not.toBeInViewport();
  const top = () =>
    fileIn(page, 'a.md')
      .evaluateAll((rows) =>
        rows
          .filter((row) => row.getBoundingClientRect().top > 90)
          .map((row) => /Part (\d+)/.exec(row.textContent)?.[1])
          .find(Boolean),
      )
      .then(Number);
  await expect.poll(top).toBeGreaterThan(20);
  const reading = await top();
  await page.getByRole('button', { name: 'Source' }).filter({ visible: true }).last().click();
  await expect(page.locator('[data-kind=rich]')).toHaveCount(0);
  await expect.poll(async () => Math.abs((await top()) - reading)).toBeLessThan(4);
});
