import { button, expect, test } from './fixtures.ts';

test('the reviews list and its counters change live', async ({ world, open }) => {
  const page = await open(world.visitor, '/reviews');
  const closed = (await world.visitor.get('reviews?tab=closed')).totalCount;
  await expect(page.getByRole('link', { name: `Closed ${closed}` })).toBeVisible();

  const { id, depot } = await world.newReview();
  const row = page.getByRole('row', { name: `Work on ${depot} ` });
  await world.reviewer.post(`reviews/${id}/vote`, { vote: 'up' });
  await expect(row.getByRole('img', { name: '1 up vote' })).toBeVisible();

  await world.reviewer.move(id, 'approved:commit');
  await expect(row).toHaveCount(0);
  await page.getByRole('link', { name: `Closed ${closed + 1}` }).click();
  await expect(row.getByRole('img', { name: 'Committed' })).toBeVisible();
});

test('activity loads older pages, and holds new items back while it is being read', async ({
  world,
  open,
}) => {
  const { id } = await world.newReview();
  for (let n = 1; n <= 70; n++) await world.reviewer.comment(id, `Remark number ${n}.`);
  const page = await open(world.visitor, '/');
  await page.getByText('Remark number 21.').scrollIntoViewIfNeeded();
  const oldest = page.getByText('Remark number 1.');
  await oldest.scrollIntoViewIfNeeded();
  const { y } = await oldest.boundingBox();

  await world.reviewer.comment(id, 'The latest');
  await expect(button(page, '1 new')).toBeVisible();
  expect((await oldest.boundingBox()).y).toBe(y);
  await button(page, '1 new').click();
  await expect(page.getByText('The latest')).toBeInViewport();
});
