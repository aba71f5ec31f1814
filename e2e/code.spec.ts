import { button, expect, test } from './fixtures.ts';

/** The middle of a word in a line of code. */
async function pointAt(page, line, word: string) {
  await expect(line).toContainText(word);
  const { x, y } = await line.evaluate((element, sought) => {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (walker.nextNode() && !walker.currentNode.textContent.includes(sought));
    const range = document.createRange();
    const start = walker.currentNode.textContent.indexOf(sought);
    range.setStart(walker.currentNode, start);
    range.setEnd(walker.currentNode, start + sought.length);
    const box = range.getBoundingClientRect();
    return { x: box.left + box.width / 2, y: box.top + box.height / 2 };
  }, word);
  await page.mouse.move(x + 1, y);
  await page.mouse.move(x, y);
}

test('a reviewer follows a name, its callers and its history without leaving the diff', async ({
  world,
  open,
}) => {
  test.slow();
  const depot = 'shop';
  const tree = await world.admin.addDepotFor(world.author, depot, {
    'pay.py': 'def charge(amount):\n    return amount\n',
    'shop.py': 'def buy():\n    charge(1)\n',
    'till.py': 'def ring_up():\n    charge(2)\n',
  });
  const id = await tree.propose('Charge in a currency', {
    'pay.py': 'def charge(amount, currency):\n    return amount\n',
    'shop.py': 'def buy():\n    charge(1, "EUR")\n',
  });
  const page = await open(world.author, `/reviews/${id}`);
  const card = page.getByRole('region', { name: 'About this code' });
  const panel = page.getByRole('complementary', { name: 'Code navigation' });
  const lineOf = (kind) => page.locator(`[data-file="shop.py"] code[data-kind="${kind}"]`);
  const hover = (line, text) =>
    expect(async () => {
      await pointAt(page, line, 'charge');
      await expect(card).toContainText(text, { timeout: 3000 });
    }).toPass();

  await button(page, 'Outline').click();
  await panel.getByText('1 caller not touched').click();
  const place = await lineOf('add').boundingBox();
  await panel.getByRole('button', { name: /ring_up/ }).click();
  await expect(panel.locator('[data-linked]')).toHaveText('charge(2)');
  await page.keyboard.press('Escape');

  await hover(lineOf('delete'), 'def charge(amount):');
  await page.mouse.move(0, 0);
  await hover(lineOf('add'), 'def charge(amount, currency):');
  await button(card, 'References').click();
  await expect(panel.getByRole('region', { name: 'References' }).getByRole('button')).toHaveCount(
    2,
  );
  expect(await lineOf('add').boundingBox()).toEqual(place);
  await page.keyboard.press('Escape');

  await lineOf('add').hover({ position: { x: 30, y: 10 } });
  await expect(card.getByRole('link', { name: `Review ${id}` })).toBeVisible();
  await button(card, 'Blame the whole file').click();
  await expect(panel.getByRole('link', { name: 'Charge in a currency' })).toBeVisible();
  await page.keyboard.press('Escape');

  await page
    .locator('[data-row][data-file="shop.py"]')
    .getByRole('button', { name: 'Edit shop.py' })
    .click();
  await hover(page.locator('.view-line', { hasText: 'charge' }), 'def charge(amount, currency):');
  await button(card, 'References').click();
  await expect(panel).toContainText('ring_up');
  await page.keyboard.press('Escape');
  await expect(panel).toBeHidden();
  await button(page, 'Close the editor').click();
  await expect(page.getByRole('dialog')).toBeHidden();

  await page.keyboard.press('Control+K');
  await page.getByRole('combobox', { name: 'Search or run a command' }).fill('"EUR"');
  await page.getByRole('option', { name: `All matches in ${depot}` }).click();
  await page.getByLabel('Regular expression').click();
  await page.getByLabel('Text to find').fill('charge\\(\\d');
  await page.keyboard.press('Enter');
  await expect(page.getByText('2 lines · 2 files')).toBeVisible();
  await page.getByRole('link', { name: /EUR/ }).click();
  await hover(page.locator('[data-line="2"] code'), 'def charge(amount, currency):');
});
