import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { generate } from 'otplib';
import { freePort } from '../server/testing/free-port.ts';
import { PASSWORD, Person } from '../server/testing/person.ts';
import { startIdentityProvider } from '../server/testing/services/identity-provider.ts';
import { expectAccessible } from './axe.ts';
import { button, chooseFrom, expect, logIn, Server, test } from './fixtures.ts';

async function confirmWithPassword(page, action = 'Continue') {
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Current password').fill(PASSWORD);
  await button(dialog, action).click();
}

test('a second factor is set up, asked for and reset, and the account is disabled', async ({
  world,
  open,
}) => {
  const page = await open(await world.admin.addUser('guarded'), '/account');
  const dialog = page.getByRole('dialog');
  await button(page, 'Set up').click();
  await confirmWithPassword(page);
  await expect(dialog.getByRole('img', { name: 'QR code of the key' })).toBeVisible();
  const secret = await dialog.locator('code').innerText();
  await expectAccessible(dialog);
  await dialog.getByRole('textbox', { name: 'Code' }).fill(await generate({ secret }));
  await button(dialog, 'Turn on').click();
  await expect(dialog).toContainText('shown only now');
  const [recoveryCode] = (await dialog.locator('code').innerText()).split('\n');
  await expectAccessible(dialog);
  await button(dialog, 'I have saved them').click();
  await expect(page.getByText('On, with 10 recovery codes left')).toBeVisible();

  const laptop = await open(world.visitor, '/login');
  await logIn(laptop, 'guarded');
  const code = laptop.getByRole('textbox', { name: 'Code' });
  await expect(code).toBeFocused();
  await code.fill('not a code');
  await code.press('Enter');
  await expect(laptop.getByText('That code is wrong')).toBeVisible();
  await code.fill(recoveryCode);
  await code.press('Enter');
  await expect(laptop).toHaveURL('/');

  const admin = await open(world.admin, '/users');
  await chooseFrom(admin, 'Actions for guarded', 'Ways to log in');
  await expect(admin.getByText('On, with 9 recovery codes left')).toBeVisible();
  await button(admin, 'Turn off').click();
  await button(
    admin.getByRole('dialog', { name: 'Turn off the second factor?' }),
    'Turn off',
  ).click();
  await expect(admin.getByRole('group', { name: 'Authenticator app' })).toContainText('Off');
  await button(admin, 'Close').click();

  await chooseFrom(admin, 'Actions for guarded', 'Disable');
  await expectAccessible(admin.getByRole('dialog'));
  await button(admin.getByRole('dialog'), 'Disable').click();
  await expect(admin.getByRole('row', { name: /guarded/ })).toContainText('Disabled');
  await expect(laptop.getByRole('dialog')).toContainText('Your session has expired.');
  await logIn(laptop, 'guarded');
  await expect(laptop.getByText('The account guarded is disabled.')).toBeVisible();
});

test('single sign-on under a path prefix returns to the page, links an account and names an outage', async ({
  open,
}) => {
  const provider = await startIdentityProvider();
  provider.accounts.first = { preferred_username: 'newcomer', email: 'newcomer@hive.test' };
  provider.accounts.second = { preferred_username: 'admin' };
  const server = new Server();
  server.link = new URL(`http://127.0.0.1:${await freePort()}`);
  const url = `${server.url}/waggle`;
  const settings = { url, oidc: provider.settings, 'security.require_login': true };
  writeFileSync(join(server.data, 'waggle.json'), JSON.stringify(settings));
  provider.serve([url]);
  await server.start({ WAGGLE_ADMIN_PASSWORD: PASSWORD });
  const visitor = new Person(server.url);

  async function signInAs(page, account: string) {
    await page.getByLabel('Account', { exact: true }).fill(account);
    await button(page, 'Sign in').click();
  }

  /** The window forgets its logins, here and at the provider. */
  async function startOver(page) {
    await page.context().clearCookies();
    await page.goto('/waggle/account');
    return page;
  }

  try {
    const newcomer = await open(visitor, '/waggle/account?from=mail#top');
    await expect(button(newcomer, 'Log in with Hive ID')).toBeVisible();
    await button(newcomer, 'Log in with Hive ID').click();
    await signInAs(newcomer, 'first');
    await expect(newcomer.getByRole('alert')).toContainText('has been asked to admit you');
    const doorkeeper = await open(visitor, '/waggle/users');
    await logIn(doorkeeper, 'admin');
    await button(doorkeeper, 'Admit newcomer').click();
    await expect(doorkeeper.getByText('Nobody is waiting.')).toBeVisible();
    await newcomer.getByRole('link', { name: 'Back to Waggle' }).click();
    await button(newcomer, 'Log in with Hive ID').click();
    await expect(newcomer.getByText('Linked to newcomer')).toBeVisible();
    await expect(newcomer).toHaveURL(`${url}/account?from=mail#top`);
    await expect(newcomer.getByLabel('Current password')).toHaveCount(0);

    const admin = await startOver(doorkeeper);
    await button(admin, 'Log in with Hive ID').click();
    await signInAs(admin, 'second');
    await expect(admin.getByRole('alert')).toContainText('An account with the name admin exists');
    await admin.getByRole('link', { name: 'Back to Waggle' }).click();
    await logIn(admin, 'admin');
    await button(admin, 'Link').click();
    await confirmWithPassword(admin);
    await signInAs(admin, 'second');
    await expect(admin.getByText('Linked to admin')).toBeVisible();

    await provider.stop();
    const later = await startOver(admin);
    await button(later, 'Log in with Hive ID').click();
    await expect(later.getByRole('alert')).toContainText(`Hive ID (${provider.host})`);
    await logIn(later, 'admin');
    await button(later, 'Unlink').click();
    await confirmWithPassword(later, 'Unlink');
    await expect(later.getByText('Not linked')).toBeVisible();
  } finally {
    await Promise.all([server.process.stop(), provider.stop()]);
  }
});
