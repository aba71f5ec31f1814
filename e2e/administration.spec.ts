import { PASSWORD, Person } from '../server/testing/person.ts';
import { expectAccessible } from './axe.ts';
import { button, expect, LOADED, logIn, test, withResolvers } from './fixtures.ts';

test('an administrator creates a depot, sets its branches and archives it', async ({
  world,
  open,
}) => {
  const page = await open(world.admin, '/depots');
  const dialog = page.getByRole('dialog');
  await button(page, 'Add depot').click();
  await dialog.getByLabel('Depot name').fill('bad name');
  await button(dialog, 'Create empty depot').click();
  await expect(dialog.getByLabel('Depot name')).toHaveAccessibleDescription(/Use letters, digits/);
  await dialog.getByLabel('Depot name').fill('fresh');
  await button(dialog, 'Create empty depot').click();
  await expect(dialog).toBeHidden();

  const tree = await world.author.clone('fresh');
  await tree.commit('Start', { 'a.txt': 'a' });
  await tree.git('push', 'origin', 'HEAD:refs/heads/main', 'HEAD:refs/heads/next');
  await button(page, 'Actions for fresh').click();
  await page.getByRole('menuitem', { name: 'Branch settings' }).click();
  await dialog.getByRole('combobox', { name: 'Default branch' }).click();
  await page.getByRole('option', { name: 'next' }).click();
  await button(dialog, 'Save').click();
  const row = page.getByRole('listitem').filter({ hasText: 'fresh.git' });
  await expect(row).toContainText('main needs a review and one approval');
  await expect(row).toContainText('next cannot be rewritten');

  await button(page, 'Actions for fresh').click();
  await page.getByRole('menuitem', { name: 'Archive' }).click();
  await expect(row).toContainText('Archived');
  expect((await tree.push('refs/heads/other')).stderr).toContain('is archived');
});

test('a failed import says why, and can be removed', async ({ world, open }) => {
  const page = await open(world.admin, '/depots');
  await button(page, 'Add depot').click();
  await page.getByLabel('Import from').fill('/no/such/place.git');
  await expect(page.getByLabel('Depot name')).toHaveValue('place');
  await button(page, 'Import').click();
  await expect(page.getByRole('alert')).toContainText('does not exist');
  await button(page, 'Remove and start over').click();
  await expect(page.getByRole('heading', { name: 'place' })).toHaveCount(0);
});

test('someone makes a token, changes their password, and logs out in every tab', async ({
  world,
  open,
}) => {
  const page = await open(await world.admin.addUser('tinkerer'), '/account');
  await page.getByLabel('Token name').fill('laptop');
  await button(page, 'Create token').click();
  const program = new Person(
    world.server.url,
    'tinkerer',
    await page.getByText(/^wgl_/).innerText(),
  );
  expect((await program.send('GET', 'session')).status).toBe(200);
  await button(page, 'Revoke').click();
  await expectAccessible(page.getByRole('dialog'));
  await button(page.getByRole('dialog'), 'Revoke').click();
  await expect(page.getByText('laptop')).toHaveCount(0);
  expect((await program.send('GET', 'session')).status).toBe(401);

  await page.getByLabel('Current password').fill(PASSWORD);
  await page.getByLabel('New password').fill('a better password');
  await button(page, 'Change password').click();
  await expect(page.getByText('Password changed.')).toBeVisible();

  const otherTab = await page.context().newPage();
  // The logout reaches this tab after its app has started, and before that has taken over.
  const loggedOut = withResolvers();
  await otherTab.route('**/ReviewsPage-*.js', (route) =>
    loggedOut.promise.then(() => route.continue()),
  );
  await otherTab.goto('/reviews', { waitUntil: 'domcontentloaded' });
  await expect(otherTab.locator('#cache')).toHaveCount(0);
  await expect(button(otherTab, 'Your account')).toBeVisible();
  await button(page, 'Your account').click();
  await page.getByRole('menuitem', { name: 'Log out' }).click();
  await expect(button(page, 'Your account')).toHaveCount(0);
  loggedOut.resolve();
  await button(otherTab, 'Log in').click();
  await expect(otherTab.getByText('Your session has expired.')).toHaveCount(0);
  await logIn(otherTab, 'tinkerer', PASSWORD);
  await expect(otherTab.getByRole('alert')).toContainText('is wrong');
  await logIn(otherTab, 'tinkerer', 'a better password');
  await expect(page.getByLabel('Full name')).toHaveValue('Test Tinkerer');
});

test('requiring a login takes a review off the screen of a visitor who is reading it', async ({
  world,
  open,
}) => {
  const { path } = await world.newReview();
  const visitor = await open(world.visitor, path, LOADED);
  await expect(visitor.getByText('TWO', { exact: true })).toBeVisible();

  try {
    const admin = await open(world.admin, '/users');
    await admin.getByRole('switch', { name: 'Everyone must log in' }).click();
    await expect(visitor.getByText('Log in to use this server.')).toBeVisible();
    await expect(visitor.getByText('TWO', { exact: true })).toHaveCount(0);

    await visitor.reload();
    await logIn(visitor, 'reviewer');
    await expect(visitor.getByText('TWO', { exact: true })).toBeVisible();
  } finally {
    await world.admin.call('PATCH', 'site', { requireLogin: false });
  }
});

test("the theme follows the system's, and a choice outlives a reload", async ({ world, open }) => {
  const page = await open(world.visitor, '/', { ...LOADED, colorScheme: 'dark' });
  await expect(page.locator('html')).toHaveCSS('background-color', 'rgb(23, 22, 20)');
  await button(page, 'Use the light theme').click();
  await expect(page.locator('html')).toHaveCSS('background-color', 'rgb(252, 251, 249)');
  await page.reload();
  await expect(page.locator('html')).toHaveCSS('background-color', 'rgb(252, 251, 249)');
});
