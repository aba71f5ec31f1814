import { button, expect, test, visit } from './fixtures.ts';

test('a label set in one window shows in another, and filters the list live', async ({
  world,
  open,
}) => {
  const { id, depot, path, tree } = await world.newReview();
  const author = await open(world.author, path);
  const list = await open(world.reviewer, `/reviews?depot=${depot}`);
  const row = list.getByRole('row', { name: `Work on ${depot} ` });
  const labels = author.getByRole('region', { name: 'Labels' });
  const line = author.getByText('three', { exact: true }).last();
  await expect(labels).toContainText('None');
  const before = await line.boundingBox();

  await button(author, 'Edit labels').click();
  await author.getByRole('dialog').getByLabel('Labels').fill('needs docs');
  // A colleague's label that arrives while the dialog is open survives the save.
  await tree.push('refs/for/main', '-o', 'label=bug');
  await expect(row.getByRole('link', { name: 'bug' })).toBeVisible();
  await button(author.getByRole('dialog'), 'Save').click();
  await expect(labels.getByRole('link')).toHaveText(['needs docs', 'bug']);
  expect(await line.boundingBox()).toEqual(before);

  await row.getByRole('link', { name: 'needs docs' }).click();
  await expect(list).toHaveURL(`/reviews?depot=${depot}&label=needs+docs`);
  await expect(list.getByRole('link', { name: 'Opened 1' })).toBeVisible();
  await world.author.call('PUT', `reviews/${id}/labels`, { labels: ['bug', 'ui', '<b>old</b>'] });
  await expect(list.getByText('No opened reviews match your filters.')).toBeVisible();

  await list.getByRole('combobox', { name: 'Label', exact: true }).fill('BU');
  await list.getByRole('option', { name: 'bug', exact: true }).click();
  await button(row, '1 more label').click();
  await expect(list.getByRole('link', { name: '<b>old</b>' })).toBeVisible();

  const other = await world.newReview();
  await visit(author, other.path);
  await button(author, 'Edit labels').click();
  await author.getByRole('dialog').getByLabel('Labels').fill('U');
  await button(author, 'Add bug').click();
  await button(author.getByRole('dialog'), 'Save').click();
  await expect(labels.getByRole('link')).toHaveText(['bug']);
});
