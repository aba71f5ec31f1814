import { PIXEL } from '../server/testing/access/scenes.ts';
import { expectAccessible } from './axe.ts';
import { button, chooseFrom, expect, pick, test, visit } from './fixtures.ts';

const dialog = (page) => page.getByRole('dialog');
const tab = (page, name) => page.getByRole('main').getByRole('link', { name, exact: true });

test("a project's first branch is filled in, and a mistyped path is pointed out", async ({
  world,
  open,
}) => {
  const { depot } = await world.newReview({ 'README.md': '# All about bees\n' });
  const [{ id }] = (await world.author.post('projects', { name: depot, members: ['author'] }))
    .projects;
  const page = await open(world.author, `/projects/${id}/settings`);
  const paths = page.getByLabel(/^Paths/);

  // The list of depots may come after the page.
  await expect(async () => {
    await button(page, 'Add branch').click();
    await expect(paths).toHaveValue(`//${depot}/main/...`, { timeout: 500 });
  }).toPass();
  await paths.fill(`//${depot}/master/...\n//nowhere/main/...`);
  await expect(page.getByText('The default branch is main.')).toBeVisible();
  await expect(page.getByText('There is no depot nowhere')).toBeVisible();
  await paths.fill(`//${depot}/main/docs/...`);
  await expect(page.getByRole('alert')).toHaveCount(0);
  await world.author.call('DELETE', `projects/${id}`);
});

test('a project is added, set up, warned about, browsed and deleted', async ({ world, open }) => {
  const { depot, tree } = await world.newReview({ 'README.md': '# All about bees\n' });
  const page = await open(world.author, '/projects');
  const visitor = await open(world.visitor, '/projects');
  await visitor.getByRole('link', { name: /^My projects/ }).click();
  await expect(visitor.getByText('only be populated once you have logged in')).toBeVisible();
  await visitor.getByRole('link', { name: /^All projects/ }).click();

  await button(page, 'Add project').click();
  await dialog(page).getByLabel('Name').fill('Apiary');
  await button(dialog(page), 'Add project').click();
  await expect(page).toHaveURL('/projects/apiary/settings');
  await expect(visitor.getByText('Apiary')).toBeVisible();

  await button(page, 'Add branch').click();
  await page.getByLabel('Branch name').fill('Main');
  await page.getByLabel(/^Paths/).fill(`//${depot}/main/*`);
  await button(page, 'Save').click();
  await expect(page.getByText('must not hold "*"')).toBeVisible();
  await page.getByLabel(/^Paths/).fill(` //${depot}/main/... \n\n`);
  await page.getByLabel('Private').check();
  await button(page, 'Save').click();
  await expect(dialog(page)).toContainText('This makes 1 existing review private.');
  await expectAccessible(dialog(page));
  await button(dialog(page), 'Continue').click();
  await expect(page.getByText(`can read the depot ${depot}`)).toBeVisible();
  await expect(visitor.getByText('Apiary')).toBeHidden();

  await expect(page.getByLabel('Only owners and administrators')).toBeChecked();
  await button(page, 'Remove author').last().click();
  await pick(page, /^Owners/, 'reviewer');
  await button(page, 'Save').click();
  await expect(dialog(page)).toContainText('if you are not an owner');
  await button(dialog(page), 'Cancel').click();

  await world.admin.call('PATCH', 'projects/apiary', { description: 'Written elsewhere' });
  await button(page, 'Load theirs').click();
  await expect(page.getByLabel('Description')).toHaveValue('Written elsewhere');

  await tab(page, 'Overview').click();
  await expect(page.getByRole('heading', { name: 'All about bees' })).toBeVisible();
  await tree.git('checkout', 'origin/main');
  await tree.commit('Count the frames', { 'frames.txt': '10\n' });
  await tree.push('refs/heads/main');
  await expect(page.getByText('Count the frames')).toBeVisible();
  await tab(page, 'Changes').click();
  await expect(page.getByRole('row', { name: /Count the frames/ })).toBeVisible();
  await tab(page, 'Files').click();
  await expect(page.getByRole('row', { name: /Count the frames/ })).toBeHidden();
  await tab(page, `${depot} › main`).click();
  await tab(page, 'frames.txt').click();
  await expect(page).toHaveURL(`/projects/apiary/files/${depot}/main/frames.txt`);

  await tab(page, 'Settings').click();
  await button(page, 'Delete project').click();
  await expectAccessible(dialog(page));
  await button(dialog(page), 'Delete').click();
  await expect(page).not.toHaveURL(/apiary/);
});

test('a group is added, kept from a cycle, mentioned and deleted', async ({ world, open }) => {
  const page = await open(world.admin, '/groups');
  await button(page, 'Add group').click();
  await dialog(page).getByLabel('Name').fill('Wardens');
  await pick(dialog(page), 'Members', 'reviewer');
  await button(dialog(page), 'Add group').click();
  await expect(page).toHaveURL('/groups/wardens');

  await world.admin.post('groups', { name: 'Everyone', subgroups: ['wardens'] });
  await tab(page, 'Settings').click();
  await pick(page, 'Subgroups', 'everyone');
  await button(page, 'Save').click();
  await expect(page.getByText('everyone contains this group')).toBeVisible();
  await button(page, 'Delete group').click();
  await button(dialog(page), 'Delete').click();
  await expect(dialog(page)).toContainText('still used by the group Everyone');

  const { id, path } = await world.newReview();
  const review = await open(world.author, `${path}#comments`);
  await review.getByLabel('Write a comment').pressSequentially('Ask @@!war');
  await review.getByRole('option', { name: /Wardens/ }).click();
  await expect(review.getByLabel('Write a comment')).toHaveValue('Ask @@!wardens ');
  await review.keyboard.press('Control+Enter');
  await expect(review.getByText('an up vote from someone in Wardens')).toBeVisible();
  await world.reviewer.vote(id);
  await button(review, 'Votes of Wardens').click();
  const member = dialog(review).getByRole('listitem');
  await expect(member).toHaveText(['Test Reviewer']);
  await expect(member.getByRole('img', { name: /voted up/i })).toBeVisible();

  const users = Array.from({ length: 15 }, (_, index) => `warden${index}`);
  await Promise.all(users.map((user) => world.admin.addUser(user)));
  await world.admin.call('PATCH', 'groups/wardens', { users });
  await expect(member).toHaveCount(15);
  await expect(dialog(review)).toHaveCSS('width', '600px');
  await visit(review, `${path}#comments`);
  await review.getByRole('link', { name: 'Wardens' }).first().getByText('Wardens').hover();
  await expect(review.getByRole('tooltip')).toContainText('Test Warden0, Test Warden1');

  await visit(page, '/groups/everyone/settings');
  await button(page, 'Delete group').click();
  await button(dialog(page), 'Delete').click();
  await expect(page).toHaveURL('/');
});

test('a review is managed, and the turn passes on the home page', async ({ world, open }) => {
  const helper = await world.admin.addUser('helper');
  const { id, path, depot, tree } = await world.newReview();
  const home = await open(helper, '/');
  const page = await open(world.author, path);

  await button(page, 'Edit reviewers').click();
  await pick(dialog(page), /reviewers/i, 'helper');
  await button(dialog(page), 'Save').click();
  await expect(home).toHaveTitle(/^\(1\)/);
  await expect(home.getByText('Test Author asked for a review')).toBeVisible();

  await chooseFrom(page, 'Edit review', 'Make it a draft');
  await expect(home).not.toHaveTitle(/^\(/);
  await button(page, 'Ready for review').click();
  await home.getByRole('link', { name: `Work on ${depot}` }).click();
  await chooseFrom(home, 'Your part in this review', 'Make my vote required');
  await expect(page.getByText('an up vote from Test Helper')).toBeVisible();

  await chooseFrom(page, 'Edit review', 'Edit description');
  await dialog(page)
    .getByLabel(/^Description/)
    .fill('Reworded');
  await button(dialog(page), 'Save').click();
  await expect(home.getByRole('heading', { name: /Reworded/ })).toBeVisible();

  await tree.git('checkout', 'origin/main');
  await tree.commit('One more file', { 'more.txt': 'more\n' });
  await tree.push('refs/shelve/main');
  await chooseFrom(page, 'Edit review', 'Append a pending change');
  await dialog(page).getByText('One more file').click();
  await expectAccessible(dialog(page));
  await button(dialog(page), 'Append').click();
  await expect.poll(async () => (await helper.review(id)).versions).toHaveLength(2);

  await chooseFrom(page, 'Edit review', 'Change author');
  await pick(dialog(page), /^Author/, 'reviewer');
  await expectAccessible(dialog(page));
  await button(dialog(page), 'Save').click();
  await expect.poll(async () => (await helper.review(id)).author).toBe('reviewer');

  const admin = await open(world.admin, path);
  await chooseFrom(admin, 'Edit review', 'Obliterate review');
  await expectAccessible(dialog(admin));
  await button(dialog(admin), 'Obliterate').click();
  await expect(admin).toHaveURL('/reviews');
  await expect(home.getByText(`There is no review ${id}.`)).toBeVisible();
});

test('a person is followed, goes away, and keeps their settings', async ({ world, open }) => {
  const keeper = await world.admin.addUser('keeper');
  const page = await open(keeper, '/account');
  const fan = await open(world.reviewer, '/users/keeper');

  const picture = { name: 'me.png', mimeType: 'image/png', buffer: PIXEL };
  await page.locator('input[type=file]').setInputFiles(picture);
  await expect(fan.locator('img[src*="keeper/avatar"]').first()).toBeVisible();
  const availability = page.getByRole('region', { name: 'Availability' });
  await availability.getByLabel('Away').check();
  await button(availability, 'Save').click();
  await expect(fan.getByRole('region', { name: 'Availability' })).toContainText('Away');

  await button(fan, 'Follow').click();
  await expect(fan.getByText('Now following keeper')).toBeVisible();
  await expect(fan.getByText('1 follower')).toBeVisible();
  await visit(fan, '/users/reviewer');
  await button(fan, 'Unfollow all').click();
  await expectAccessible(dialog(fan));
  await button(dialog(fan), 'Unfollow all').click();
  await expect(button(fan, 'Unfollow all')).toHaveCount(0);

  await chooseFrom(page, 'Your account', 'Settings');
  const display = page.getByRole('region', { name: 'Diffs and times' });
  await page.getByLabel('Time format').selectOption('Timestamp');
  await button(display, 'Save').click();
  await expect(page.getByText('Your settings are saved.')).toBeVisible();
  await button(display, 'Reset to defaults').click();
  await expect(page.getByLabel('Time format')).toHaveValue('Timeago');
  await button(display, 'Cancel').click();
  await expect(page.getByLabel('Time format')).toHaveValue('Timestamp');

  await world.newReview();
  const elsewhere = await open(keeper, '/activity');
  await expect(elsewhere.locator('time').first()).toHaveText(/\d:\d\d/);
  await visit(elsewhere, '/reviews');
  const cell = elsewhere.locator('td:has(time)').first();
  await expect(cell).toHaveText(/\d:\d\d/);
  expect(await cell.evaluate((one) => one.scrollWidth - one.clientWidth)).toBe(0);
  await visit(elsewhere, '/activity');
  await elsewhere.getByLabel('Kind of activity').selectOption('change');
  await expect(elsewhere.getByLabel('Kind of activity')).toHaveValue('change');
  await elsewhere.reload();
  await expect(elsewhere.getByLabel('Kind of activity')).toHaveValue('change');

  const admin = await open(world.admin, '/users/keeper/settings');
  await expect(admin.getByLabel('Time format')).toBeDisabled();
});

test("an administrator limits a depot's readers", async ({ world, open }) => {
  const { depot, path } = await world.newReview();
  const reader = await open(world.reviewer, path);
  await expect(reader.getByText('TWO', { exact: true })).toBeVisible();

  const page = await open(world.admin, '/depots');
  await chooseFrom(page, `Actions for ${depot}`, 'Readers and writers');
  await dialog(page)
    .getByLabel(/^Only some .* read/)
    .check();
  await pick(dialog(page), /^Readers(?! \w)/, 'author');
  await button(dialog(page), 'Save').click();
  await expect(reader.getByText('TWO', { exact: true })).toBeHidden();
});

test("a program's report shows in its own words, with its link", async ({ world, open }) => {
  const { id } = await world.newReview();
  await world.author.send('POST', '/api/v9/activity', {
    type: 'build',
    user: 'author',
    action: 'deployed <b>',
    target: 'staging',
    description: 'Build 7 is up',
    topic: `reviews/${id}`,
    link: 'https://ci.example/7',
  });
  const page = await open(world.visitor, '/activity');
  const item = page.getByRole('listitem').filter({ hasText: 'deployed <b> staging' });
  await expect(item.getByRole('link', { name: 'staging' })).toHaveAttribute(
    'href',
    'https://ci.example/7',
  );
});
