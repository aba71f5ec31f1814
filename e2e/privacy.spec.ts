import { expectAccessible } from './axe.ts';
import { button, expect, test } from './fixtures.ts';

const dialog = (page) => page.getByRole('dialog');

test("a user's private project is confirmed, hides a review from an open window, and releases it", async ({
  world,
  open,
}) => {
  const { depot, path } = await world.newReview();
  const page = await open(world.reviewer, '/projects');
  await button(page, 'Add project').click();
  await dialog(page).getByLabel('Name').fill('Vault');
  await dialog(page).getByLabel('Private').check();
  await button(dialog(page), 'Add project').click();
  await expect(page).toHaveURL('/projects/vault/settings');
  expect((await world.visitor.send('GET', 'activity')).text).not.toContain('Vault');

  const branches = [{ name: 'Main', paths: `//${depot}/main/...` }];
  await world.reviewer.call('PATCH', 'projects/vault', { branches });
  await expect(page.getByText('Administrators have been asked')).toBeVisible();
  const visitor = await open(world.visitor, path);
  const title = visitor.getByRole('heading', { name: `Work on ${depot}` });
  await expect(title).toBeVisible();

  const admin = await open(world.admin, '/');
  await admin.getByRole('alert').filter({ hasText: 'Vault' }).getByRole('button').click();
  await expect(dialog(admin)).toContainText(`//${depot}/main/...`);
  await expectAccessible(dialog(admin));
  const outsider = await open(await world.admin.addUser('onlooker'), path);
  const outsidersTitle = outsider.getByRole('heading', { name: `Work on ${depot}` });
  await expect(outsidersTitle).toBeVisible();
  await button(dialog(admin), 'Confirm').click();
  await expect(title).toBeHidden();
  await expect(outsidersTitle).toBeHidden();
  await expect(page.getByText('Administrators have been asked')).toBeHidden();

  await page.goto(new URL(path, page.url()).href);
  await button(page, 'Private').click();
  await page.getByRole('menuitem', { name: 'Release from Vault' }).click();
  await expectAccessible(dialog(page));
  await button(dialog(page), 'Release').click();
  await expect(page.getByText('has been released')).toBeVisible();
  await expect(outsidersTitle).toBeVisible();
  await visitor.reload();
  await expect(title).toBeVisible();
  await world.reviewer.call('DELETE', 'projects/vault');
});

test("a removed reviewer's objection is shown, and dismissed with a reason", async ({
  world,
  open,
}) => {
  const { id, path } = await world.newReview();
  const participants = [{ id: 'reviewer', required: true }];
  await world.author.post(`reviews/${id}/participants`, { participants });
  await world.reviewer.vote(id, 'down');
  const page = await open(world.admin, path);
  await world.author.call('DELETE', `reviews/${id}/participants`, { participants });

  const objection = page.getByText('to withdraw their objection');
  await expect(objection).toBeVisible();
  await button(page, 'Dismiss').click();
  await dialog(page).getByLabel('Reason').fill('On leave');
  await expectAccessible(dialog(page));
  await button(dialog(page), 'Dismiss').click();
  await expect(objection).toBeHidden();
});
