import { expectAccessible } from './axe.ts';
import { button, chooseFrom, expect, test } from './fixtures.ts';

test("a review's commits are listed, and kept by the chosen method", async ({ world, open }) => {
  const { tree } = await world.newReview();
  await tree.git('reset', '--hard', 'origin/main');
  await tree.commit('Add a\n\nBecause.', { a: 'a\n' }, '--author=Guest <guest@example.org>');
  const id = await tree.propose('Add b', { b: 'b\n' });
  const page = await open(world.reviewer, `/reviews/${id}`);
  const dialog = page.getByRole('dialog');

  await button(page, '2 commits').click();
  await expect(dialog.getByRole('listitem')).toHaveText([/Add a.*Guest.*Because\./, /Add b/]);
  await page.keyboard.press('Escape');

  await chooseFrom(page, 'Change state', 'Approve and Commit');
  await dialog.getByLabel('Method').selectOption('Merge commit');
  await expect(dialog.getByLabel('Commit message')).toHaveValue(/^Merge review \d+: Add a/);
  await dialog.getByLabel('Method').selectOption('Rebase');
  await expect(dialog.getByLabel('Commit message')).toBeHidden();
  await expect(dialog.getByRole('listitem')).toHaveCount(2);
  await expectAccessible(dialog);
  await button(dialog, 'Approve and Commit').click();
  await expect(dialog).toBeHidden();
  expect(await tree.remoteHead()).toBe(await tree.git('rev-parse', 'HEAD'));

  await page.reload();
  await button(page, 'Version 1').click();
  await expect(page.getByRole('menuitem')).toHaveText([/As committed/, /Version 1/]);
});
