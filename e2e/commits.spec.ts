import { expectAccessible } from './axe.ts';
import { button, chooseFrom, commentsIn, expect, test, visit } from './fixtures.ts';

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

  const commit = await tree.git('rev-parse', '--short=10', 'HEAD');
  await world.author.comment(id, `Landed as ${commit}, and not as defaced123.`);
  await visit(page, `/reviews/${id}#comments`);
  const links = commentsIn(page).getByRole('paragraph').getByRole('link');
  await expect(links).toHaveText([commit]);
  await expect(links).toHaveAttribute('href', /^\/(changes|reviews)\/\d+/);

  await visit(page, `/reviews/${id}`);
  await button(page, 'Version 1').click();
  await expect(page.getByRole('menuitem')).toHaveText([/As committed/, /Version 1/]);
});

test('a review is read one commit at a time, and the whole diff has the comments', async ({
  world,
  open,
}) => {
  const { tree } = await world.newReview();
  await tree.git('reset', '--hard', 'origin/main');
  await tree.commit('Start', { a: 'stays\nrough\n', brief: 'gone\n' });
  const id = await tree.propose('Finish', { a: 'top\nstays\nsmooth\n', brief: null });
  const page = await open(world.reviewer, `/reviews/${id}`);
  const steps = page.getByRole('region', { name: 'The commit on screen' });
  const composer = page.getByLabel('Write a comment');
  const commentOn = (line: string) => button(page, `Comment on ${line}`);

  await button(page, '2 commits').click();
  await expect(page.getByRole('dialog')).toContainText('also change brief and put it back');
  await page.getByRole('link', { name: 'Start', exact: true }).click();
  await expect(steps).toContainText('Commit 1 of 2');
  await expectAccessible(steps);

  await commentOn('added line 2').click();
  await expect(composer).toHaveValue(/^On `a:2` in commit \w+:\s+rough/);
  await composer.press('Control+Enter');
  await expect(composer).toBeHidden();
  await commentOn('added line 1').first().click();
  await composer.fill('Why?');
  await composer.press('Control+Enter');
  await expect(commentsIn(page).filter({ hasText: 'Why?' })).toBeVisible();
  await commentOn('added line 1').last().click();
  await expect(page).toHaveURL(/#comments$/);
  await expect(composer).toHaveValue(/^On `brief:1`/);

  await steps.getByRole('link', { name: 'Next commit' }).click();
  await expect(steps).toContainText('Finish');
  await steps.getByRole('link', { name: 'Show all commits together' }).click();
  await expect(commentsIn(page)).toHaveText([/rough/, /Why\?/]);
  const { comments } = await world.author.get(`reviews/${id}/comments`);
  expect(comments.map(({ context }) => context.rightLine)).toEqual([null, 2]);
});
