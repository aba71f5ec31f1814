import { PASSWORD, Person } from '../server/testing/person.ts';
import { startListener } from '../server/testing/services/listener.ts';
import { startMailbox } from '../server/testing/services/mailbox.ts';
import { button, chooseFrom, expect, LOADED, Server, test, visit } from './fixtures.ts';

const dialog = (page) => page.getByRole('dialog');

/** A server that sends mail and may call the runner. */
const site = {};
test.beforeAll(async () => {
  site.mailbox = await startMailbox();
  site.runner = await startListener();
  site.server = await new Server().start({
    WAGGLE_ADMIN_PASSWORD: PASSWORD,
    WAGGLE_SMTP_URL: site.mailbox.url,
    WAGGLE_OUTBOUND_ALLOW: '127.0.0.1',
  });
  site.admin = new Person(site.server.url, 'admin');
  site.visitor = new Person(site.server.url);
  site.author = await site.admin.addUser('author');
  site.reviewer = await site.admin.addUser('reviewer');
});
test.afterAll(async () => {
  await site.server.stop();
  site.runner.close();
  await site.mailbox.close();
});

async function mailTo(user, words) {
  const find = () => site.mailbox.of(user).find(({ text }) => text.includes(words));
  await expect.poll(find).toBeDefined();
  return find();
}

const linkIn = (mail, page) => mail.text.match(new RegExp(`http\\S+/${page}/\\S+`))[0];

async function defineTest(page) {
  await button(page, 'Add test definition').click();
  const form = dialog(page);
  await form.getByLabel(/^Name/).fill('Unit tests');
  await form.getByLabel('Shared with others').check();
  await form.getByPlaceholder('Request URL').fill(`${site.runner.url}/build`);
  await form
    .getByRole('textbox', { name: 'Body' })
    .fill('{"version":{version},"update":"{update}"}');
  await form.getByLabel('JSON').check();
  await button(form, 'Add header').click();
  await expect(button(form, 'Add header')).toBeDisabled();
  await form.getByLabel('Header name').fill(' X-Key ');
  await form.getByLabel('Header value').fill('hunter2');
  await button(form, 'Try it').click();
  await expect(form).toContainText('It answered 200');
  await button(form, 'Save').click();
  await expect(page.getByText('Test Definition Saved')).toBeVisible();
}

async function defineWorkflow(page) {
  await button(page, 'Add workflow').click();
  const form = dialog(page);
  await form.getByLabel(/^Name/).fill('Careful');
  await form.getByLabel('On commit without a review').selectOption('Reject');
  await form.getByLabel('Automatically approve reviews').selectOption('Based on vote count');
  await button(form, 'Add Test').click();
  await expect(button(form, 'Accept')).toBeDisabled();
  await form.getByPlaceholder('Choose a test').click();
  await page.getByRole('option', { name: 'Unit tests' }).click();
  await form.getByLabel('When', { exact: true }).selectOption('On Update');
  await button(form, 'Accept').click();
  await button(form, 'Save').click();
  await expect(page.getByText('Workflow saved')).toBeVisible();
}

const callsAbout = (version) =>
  site.runner.calls.slice(1).filter(({ body }) => JSON.parse(body).version === version);

/** Waits for the runner to be called about a version, and reports as it would. */
async function report(version, result) {
  const find = () => callsAbout(version).at(-1);
  await expect.poll(find).toMatchObject({ headers: { 'x-key': 'hunter2' } });
  await site.visitor.post(JSON.parse(find().body).update, result);
}

test('a push is tested, blocked, mended, approved, committed, fixes its job and is mailed', async ({
  open,
}) => {
  const { admin, author, reviewer } = site;
  const depot = await admin.addDepot('hive', { 'file.txt': 'one\n' });
  const branches = [{ name: 'Main', paths: `//${depot}/main/...` }];
  await author.post('projects', { name: 'Hive', members: ['author', 'reviewer'], branches });

  const page = await open(author, '/testdefinitions');
  await expect(page.getByText('No test definitions to show.')).toBeVisible();
  const other = await open(reviewer, '/testdefinitions');
  await defineTest(page);
  await other.getByRole('link', { name: 'Unit tests' }).click();
  await expect(dialog(other)).toContainText('are private and cannot be displayed');
  await visit(other, '/workflows?open=0');
  await dialog(other).waitFor();
  await visit(page, '/workflows');
  await defineWorkflow(page);
  await visit(page, '/projects/hive/settings');
  await page.getByRole('combobox', { name: 'Workflow' }).first().selectOption('Careful');
  await button(page, 'Save').click();
  await expect
    .poll(async () => (await author.get('projects/hive')).projects[0].workflow)
    .toBeTruthy();
  // Approving by itself is laxer than the global workflow.
  await admin.post('projects/hive/confirm');

  const tree = await author.clone(depot);
  await tree.commit('Count to two @reviewer', { 'file.txt': 'one\n3\n' });
  await expect(tree.git('push', 'origin', 'HEAD:main')).rejects.toThrow(/refs\/for\/main/);
  const { review: id } = await tree.push('refs/for/main');
  const [job] = (await author.post('jobs', { fields: { Description: 'It stops at one' } })).jobs;
  await author.call('PUT', `changes/${id}/jobs/${job.id}`);
  await visit(page, `/reviews/${id}`);
  await visit(other, `/reviews/${id}`);
  const tests = page.getByRole('region', { name: 'Tests' });
  await expect(tests.getByLabel('Running')).toBeVisible();
  await expect(tests).toContainText('started just now');

  await report(1, { status: 'fail', messages: ['Expected 2, got 3'], url: site.runner.url });
  await expect(tests).toContainText('Expected 2, got 3');
  await mailTo('author', 'Unit tests failed');
  await reviewer.vote(id);
  await button(other, 'Change state').click();
  await expect(other.getByRole('menuitem', { name: 'Reject' })).toBeVisible();
  await expect(other.getByRole('menuitem', { name: /^Approve/ })).toHaveCount(0);
  await other.keyboard.press('Escape');

  await tree.commit('Mend it', { 'file.txt': 'one\n2\n' });
  await tree.push(`refs/reviews/${id}`);
  await visit(page, `/reviews/${id}`);
  await expect.poll(() => callsAbout(2)).toHaveLength(1);
  await button(tests, 'Stop waiting for Unit tests').click();
  await expect(tests).toContainText('author stopped waiting for its result.');
  await button(tests, 'Run Unit tests again').click();
  await expect.poll(() => callsAbout(2)).toHaveLength(2);
  await button(page, 'Commit when ready').click();
  await expect(other.getByText('has it set to commit when ready')).toBeVisible();
  await reviewer.vote(id);
  await report(2, { status: 'pass' });

  await expect(page.getByRole('link', { name: /^as change \d+/ })).toBeVisible();
  await mailTo('reviewer', 'automatically approved');
  await mailTo('reviewer', 'committed');
  await expect.poll(async () => (await author.get(`jobs/${job.id}`)).jobs[0].status).toBe('closed');
});

test('a comment rings the bell at once, and is mailed when its writer says so', async ({
  open,
}) => {
  const { admin, author } = site;
  const reader = await admin.addUser('reader');
  const tree = await author.clone(await admin.addDepot('bell'));
  const id = await tree.propose('Ring the bell @reader', { 'README.md': 'Ding\n' });
  const page = await open(author, `/reviews/${id}#comments`);
  const other = await open(reader, '/users/reader/settings');

  await other.getByLabel('A vote is cast: Reviewer').uncheck();
  await button(other, 'Save').last().click();
  await expect
    .poll(async () => (await reader.get('users/reader/notifications')).notifications.choices)
    .toMatchObject({ review_vote: { is_reviewer: { enabled: false } } });

  await page.getByLabel('Write a comment').fill('First');
  await button(page, 'Post').click();
  await expect(button(page, 'Notify of 1 comment')).toBeVisible();
  await button(other, 'Notifications, 2 unread').click();
  await other.getByRole('link', { name: /commented on/ }).click();
  await expect(other.getByText('First')).toBeVisible();
  await expect(button(other, 'Notifications')).toBeVisible();

  await page.getByLabel('Write a comment').fill('Second');
  await chooseFrom(page, 'Other ways to post', 'Post and notify');
  await expect(page.getByText('Sending a notification for 2 comment(s)')).toBeVisible();
  await expect(page.getByRole('button', { name: /^Notify of/ })).toBeHidden();
  const mail = await mailTo('reader', '> Second');
  expect(mail.text).toContain('> First');
  await page.goto('about:blank');
  await page.setContent(mail.html);

  const stranger = await open(site.visitor, linkIn(mail, 'unsubscribe'), LOADED);
  await button(stranger, `Mute review ${id}`).click();
  await expect(stranger.getByText(`Review ${id} is muted`)).toBeVisible();
});

test('someone is invited, and later resets their password', async ({ open }) => {
  const page = await open(site.admin, '/users');
  await button(page, 'Invite').click();
  await dialog(page).getByLabel('Email').fill('guest@example.com');
  await button(dialog(page), 'Invite').click();
  await expect(dialog(page).getByRole('row', { name: /guest@example.com/ })).toBeVisible();

  const guest = await open(
    site.visitor,
    linkIn(await mailTo('guest', 'invites you'), 'join'),
    LOADED,
  );
  await guest.getByLabel('User name').fill('guest');
  await guest.getByLabel(/^Password/).fill(PASSWORD);
  await button(guest, 'Create your account').click();
  await expect(button(guest, 'Notifications')).toBeVisible();

  const later = await open(site.visitor, '/login');
  await later.getByRole('link', { name: 'Forgot your password?' }).click();
  await later.getByLabel('User name or email').fill('guest@example.com');
  await button(later, 'Mail me a link').click();
  await later.goto(linkIn(await mailTo('guest', 'reset the password'), 'reset-password'));
  await later.getByLabel(/^New password/).fill('another password');
  await button(later, 'Set the password').click();
  await expect(button(later, 'Notifications')).toBeVisible();
});
