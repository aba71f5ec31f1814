import { startListener } from '../server/testing/services/listener.ts';
import { expectAccessible } from './axe.ts';
import { button, expect, test, visit } from './fixtures.ts';

const runner = {};
test.beforeAll(async ({ world }) => {
  Object.assign(runner, await startListener());
  await world.allow('127.0.0.1');
});
test.afterAll(({ world }) => world.allow('*').finally(runner.close));

test('one dialog requires an approval and a test, and an administrator bypasses them', async ({
  world,
  open,
}) => {
  const { depot, path } = await world.newReview();
  const review = await open(world.author, path);
  const page = await open(world.admin, '/depots');
  const row = page.getByRole('listitem').filter({ hasText: `/${depot}.git` });
  const dialog = page.getByRole('dialog');
  await expect(row).toContainText('main cannot be rewritten or deleted');

  await button(row, 'Require a review on main').click();
  await button(dialog, 'Define a new test').click();
  await dialog.getByLabel('Test name').fill(`CI ${depot}`);
  await dialog.getByLabel('Address of the runner').fill(runner.url);
  await page.keyboard.press('Enter');
  await expect(dialog.getByText(`CI ${depot}`).first()).toBeVisible();
  await button(dialog, 'Add branch rule').click();
  const pattern = dialog.getByRole('combobox', { name: 'Branch or pattern' }).last();
  await pattern.fill('release/[');
  await button(dialog, 'Save').click();
  await expect(pattern).toHaveAccessibleDescription(/The only wildcards/);
  await expectAccessible(dialog);
  await pattern.fill('release/*');
  await button(dialog, 'Save').click();
  await expect(row).toContainText('main needs a review, one approval, and a passed test');

  const checklist = review.getByRole('list', { name: 'Requirements' });
  await expect(checklist).toContainText('Needs an approval from someone other than its author.');
  await expect(checklist).toContainText(`Needs CI ${depot} to finish.`);
  await expect(button(review, 'Bypass the rules')).toHaveCount(0);

  await visit(page, path);
  await button(page, 'Bypass the rules').click();
  await dialog.getByLabel('Reason').fill('The site is down');
  await button(dialog, 'Bypass and commit').click();
  await expect(review.getByText('bypassed the branch rules: The site is down')).toBeVisible();
});
