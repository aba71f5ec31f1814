import { commentsIn, expect, test } from './fixtures.ts';

test('a review shows from its HTML alone, or from one call made before the click', async ({
  world,
  open,
}) => {
  const { id, depot, path, file } = await world.newReview();
  await world.author.comment(id, 'In capitals?', { file: file(), rightLine: 2 });
  const page = await open(world.reviewer, '/reviews');
  const cutOff = () => page.route('**/api/**', () => undefined);

  const answered = page.waitForResponse(/opening/);
  await page.getByRole('link', { name: `Work on ${depot}`, exact: true }).hover();
  await (await answered).finished();
  await cutOff();
  await page.mouse.down();
  await page.mouse.up();
  await expect(commentsIn(page)).toContainText('In capitals?');

  await page.routeWebSocket(/socket.io/, () => undefined);
  await page.goto(path);
  await expect(commentsIn(page)).toContainText('In capitals?');
  await expect(page.getByText('TWO', { exact: true })).toBeVisible();
});
