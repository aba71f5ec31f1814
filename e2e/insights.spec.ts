import { readFile } from 'node:fs/promises';
import { button, expect, test } from './fixtures.ts';

test("a project's insights load on their tab, follow a review, and export", async ({
  world,
  open,
}) => {
  const depot = await world.admin.addDepot('measured', { 'file.txt': 'one\n' });
  const tree = await world.author.clone(depot);
  const branches = [{ name: 'Main', paths: [`//${depot}/main/...`] }];
  await world.author.post('projects', { name: 'Measured', members: ['author'], branches });
  const page = await open(world.author, '/projects/measured', { timezoneId: 'Asia/Kathmandu' });
  const hasCharts = () =>
    page.evaluate(() =>
      performance.getEntriesByType('resource').some(({ name }) => name.includes('InsightsPage')),
    );
  await expect(page.getByRole('link', { name: 'Insights' })).toBeVisible();
  expect(await hasCharts()).toBe(false);
  await page.getByRole('link', { name: 'Insights' }).click();
  await expect(page.getByText('Nothing was reviewed in this period.')).toBeVisible();
  expect(await hasCharts()).toBe(true);

  await page.getByLabel('Period').selectOption('Last 7 days');
  const id = await tree.propose('=1+1', { 'file.txt': 'two\n' });
  const chart = page.getByRole('slider', { name: 'Reviews' });
  await expect(chart).toHaveAttribute('aria-valuetext', /Requested 1 · Committed 0/);
  await chart.press('ArrowLeft');
  await expect(chart).toHaveAttribute('aria-valuetext', /Requested 0/);
  await page.getByRole('switch', { name: 'Show as tables' }).check();
  await expect(page.getByRole('table', { name: 'Reviews' }).getByRole('row')).toHaveCount(8);

  await button(page, 'Export CSV').click();
  const saving = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: 'Each review', exact: true }).click();
  expect(await readFile(await (await saving).path(), 'utf8')).toContain(`${id},"'=1+1","author"`);
});
