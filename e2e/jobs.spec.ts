import { button, chooseFrom, commentsIn, expect, test, visit } from './fixtures.ts';

test('a job is filed, found, discussed, edited by two, linked and closed by a commit', async ({
  world,
  open,
}) => {
  const admin = await open(world.admin, '/jobs');
  await expect(admin.getByText('No jobs.')).toBeVisible();
  await button(admin, 'Job fields').click();
  await button(admin, 'Add field').click();
  await admin.getByRole('group', { name: 'New field' }).getByLabel('Name').fill('Part');
  await button(admin, 'Save').click();
  await expect(admin.getByRole('dialog')).toBeHidden();

  const page = await open(world.author, '/jobs');
  await button(page, 'New job').click();
  await page.getByLabel('Description').fill('The lid sticks\n\nIn **wet** weather.');
  await page.getByLabel('Part').fill('roof');
  await button(page, 'Create job').click();
  await expect(page.getByRole('heading', { name: 'The lid sticks' })).toBeVisible();
  await expect(admin.getByRole('row', { name: /job000001 open/ })).toBeVisible();

  await button(admin, 'Columns').click();
  await admin.getByRole('checkbox', { name: 'Part' }).check();
  await button(admin, 'Move Part').press('Space');
  await expect(admin.getByText('Part is at position 6.')).toBeAttached();
  await expect(async () => {
    await admin.keyboard.press('ArrowUp');
    await expect(admin.getByText('Part is at position 5.')).toBeAttached({ timeout: 2000 });
  }).toPass();
  await admin.keyboard.press('Space');
  const columns = ['Job', 'Status', 'User', 'Description', 'Part', 'Date'];
  await expect(admin.getByRole('columnheader')).toHaveText(columns);

  for (let count = 0; count < 50; count++) {
    await world.reviewer.post('jobs', { fields: { Description: `Chore ${count}` } });
  }
  await admin.reload();
  await expect(admin.getByRole('columnheader')).toHaveText(columns);
  await admin.getByText('Chore 0').scrollIntoViewIfNeeded();
  await expect(admin.getByText('The lid sticks')).toBeVisible();
  for (const [query, shown] of [
    ['colour=red', 'Jobs have no field colour.'],
    ['part=floor', 'No matching jobs.'],
  ]) {
    await admin.getByLabel('Search jobs').fill(query);
    await expect(admin.getByText(shown)).toBeVisible();
  }
  await expect(admin).toHaveURL(/q=part%3Dfloor/);

  await page.getByLabel('Write a comment').fill('Like job000002?');
  await page.keyboard.press('Control+Enter');
  await expect(commentsIn(page).getByRole('link', { name: 'job000002' })).toHaveAttribute(
    'href',
    '/jobs/job000002',
  );

  await button(page, 'Edit').first().click();
  await page.getByRole('dialog').getByLabel('Description').fill('The lid jams');
  await world.reviewer.call('PATCH', 'jobs/job000001', { fields: { Part: 'lid' } });
  await button(page, 'Keep mine').click();
  await button(page, 'Save').click();
  await expect(page.getByRole('heading', { name: 'The lid jams' })).toBeVisible();
  await expect(page.getByRole('region', { name: 'Part' })).toContainText('lid');

  const { path } = await world.newReview();
  await visit(admin, path);
  await button(admin, 'Link jobs (tickets)').click();
  await admin.getByRole('checkbox', { name: /Chore 49/ }).check();
  await admin.getByLabel('Search jobs').fill('jams');
  await admin.getByRole('checkbox', { name: /The lid jams/ }).check();
  await button(admin, 'Done').click();
  await expect(page.getByRole('region', { name: 'Fixes' })).toContainText('Pending');

  await chooseFrom(admin, 'Change state', 'Approve and Commit');
  await admin.getByRole('checkbox', { name: /Chore 49/ }).uncheck();
  await button(admin.getByRole('dialog'), 'Approve and Commit').click();
  await expect(page.getByRole('region', { name: 'Fixes' })).toContainText('Committed');
  await expect(page.getByText('closed', { exact: true })).toBeVisible();
  expect((await world.author.get('jobs/job000051')).jobs[0].status).toBe('open');
});
