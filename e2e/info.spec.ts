import { startMailbox } from '../server/testing/services/mailbox.ts';
import { button, chooseFrom, expect, test } from './fixtures.ts';

const openTab = (page, name) => page.getByRole('link', { name, exact: true }).last().click();

test('retiring the last worker warns everyone, and the warning leads to help', async ({
  world,
  open,
}) => {
  const home = await open(world.author, '/');
  const page = await open(world.admin, '/info#queue');
  for (const workers of [2, 1, 0]) {
    await button(page, 'Retire a worker').click();
    await expect(page.getByText(`${workers} of 3 running`)).toBeVisible();
  }
  await home.getByRole('link', { name: 'worker setup' }).click();
  await expect(home.getByRole('heading', { name: 'Workers', exact: true })).toBeVisible();
  await home.goBack();
  await expect(home.getByText('no queue workers?')).toBeVisible();

  for (const workers of [1, 2, 3]) {
    await button(page, 'Start a worker').click();
    await expect(page.getByText(`${workers} of 3 running`)).toBeVisible();
  }
  await expect(home.getByText('no queue workers?')).toBeHidden();

  await chooseFrom(home, 'More', 'About Waggle');
  await expect(home.getByRole('dialog')).toContainText(/Waggle \d+\.\d+/);
});

test('an administrator sets up mail, verifies the caches, and finds it in the audit log', async ({
  world,
  open,
}) => {
  const mailbox = await startMailbox();
  const audit = await open(world.admin, '/info#audit');
  const page = await open(world.admin, '/info');
  await expect(page.getByText(process.versions.node)).toBeVisible();

  await openTab(page, 'Settings');
  await expect(page.getByText('No mail server is set')).toBeVisible();
  await page.getByLabel('SMTP server').fill(mailbox.url);
  await page.keyboard.press('Enter');
  await expect(page.getByText('No mail server is set')).toBeHidden();
  await page.getByLabel('Recipient').fill('admin@example.com');
  await button(page, 'Send a test mail').click();
  await expect(page.getByText('has accepted a mail to admin@example.com')).toBeVisible();
  expect(mailbox.of('admin', 'Test mail')).toHaveLength(1);
  await expect(audit.getByText(mailbox.url)).toBeVisible();
  await world.admin.call('PATCH', 'settings', { mail: { smtp_url: '' } });
  await mailbox.close();

  await openTab(page, 'Cache');
  await button(page, 'Verify all').click();
  await expect(page.getByText('Up to date')).toHaveCount(6);
  await button(page, 'Reload config').click();
  await expect(page.getByText('Successfully reloaded the config.')).toBeVisible();
  await openTab(page, 'Log');
  await expect(page.getByText(/^(Server log|Nothing has been logged.)$/)).toBeVisible();
});

test('the API reference finds a call, and shows what it takes and gives', async ({
  world,
  open,
}) => {
  const page = await open(world.visitor, '/reviews');
  await chooseFrom(page, 'More', 'API reference');
  await page.getByLabel('Filter calls').fill('post vote');
  await expect(page.getByText('/depots', { exact: true })).toHaveCount(0);
  await page.getByText('/reviews/{id}/vote', { exact: true }).click();
  await expect(page.getByText('vote "up" | "down" | "clear" required')).toBeVisible();
});
