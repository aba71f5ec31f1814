import { numbered } from '../server/testing/work-tree.ts';
import { expectAccessible } from './axe.ts';
import { button, expect, LOADED, move, test, typeOnLine, visit } from './fixtures.ts';

const TEXT = numbered(20);
const shout = (line: number) => ({ 'file.txt': TEXT.replace(`line ${line}\n`, `LINE ${line}\n`) });

test('a review is staffed, conflicts, is updated, committed, reverted and cherry-picked', async ({
  world,
  open,
}) => {
  const { depot, id, path, tree } = await world.newReview(
    { 'file.txt': TEXT, CODEOWNERS: '*.txt @reviewer\n' },
    shout(2),
  );
  const other = await world.reviewer.clone(depot);
  await other.push('refs/heads/release');
  const page = await open(world.author, path);

  await button(page, '1 suggested').click();
  const suggested = page.getByRole('dialog', { name: '1 suggested' });
  await expect(suggested).toContainText('Owns a file');
  await button(page, 'Add reviewer as a reviewer').click();
  await expect(suggested).toBeHidden();
  await expect.poll(async () => (await world.author.review(id)).participants).toContain('reviewer');
  await world.reviewer.move(id, 'approved');
  await expect(button(page, 'Commit')).toBeVisible();

  await other.commit('Clash', { 'file.txt': TEXT.replace('line 2\n', 'second\n') });
  await other.push('refs/heads/main');
  await expect(page.getByText('Needs a fix for its conflict with main in file.txt.')).toBeVisible();
  await expect(button(page, 'Commit')).toBeHidden();
  await button(page, 'Resolve…').click();
  await expect(page.getByRole('dialog')).toContainText(`git push origin HEAD:refs/reviews/${id}`);
  await expectAccessible(page.getByRole('dialog'));
  const commands = await page.getByRole('dialog').getByText(/^git /).allTextContents();
  const [fetch, rebase] = commands.map((command) => command.split(' ').slice(1));
  await tree.git(...fetch);
  expect((await tree.attempt(...rebase)).stdout).toContain('Merge conflict in file.txt');
  await page.keyboard.press('Escape');

  await other.push('refs/heads/old');
  await other.commit('Make way', shout(15));
  await other.push('refs/heads/main');
  await button(page, 'Update onto main').click();
  await expect(button(page, 'Version 2')).toBeVisible();
  await expect(page.getByText('Ready to commit.')).toBeVisible();
  await world.author.move(id, 'approved:commit');

  const dialog = page.getByRole('dialog');
  await button(page, 'Revert or cherry-pick').click();
  await page.getByRole('menuitem', { name: 'Revert' }).click();
  await button(dialog, 'Start review').click();
  await expect(page.getByRole('heading', { level: 1 })).toContainText(`Revert "Work on ${depot}"`);

  await visit(page, `/changes/${(await world.author.review(id)).commits[0]}`);
  await button(page, 'Revert or cherry-pick').click();
  await page.getByRole('menuitem', { name: 'Cherry-pick' }).click();
  await button(dialog, 'Start review').click();
  await expect(dialog).toContainText('Choose a branch.');
  for (const branch of ['main', 'release', 'old']) {
    await dialog.getByRole('combobox', { name: 'Onto branches' }).click();
    await page.getByRole('option', { name: branch }).click();
  }
  await button(dialog, 'Start 3 reviews').click();
  const result = (name: string) => dialog.getByRole('listitem', { name });
  await expect(result('main')).toContainText('main already has everything');
  await expect(button(result('old'), 'Resolve in the editor')).toBeVisible();
  await expectAccessible(dialog);
  await result('release').getByRole('link').click();
  await expect(page.getByText('Cherry-picked from change')).toBeVisible();
  const copy = Number(/reviews\/(\d+)/.exec(page.url())[1]);
  await page.goBack();
  await button(dialog, 'Done').click();

  await world.reviewer.move(copy, 'approved:commit');
  await page.getByRole('region', { name: 'Contained in' }).getByText('main +1').click();
  await expect(page.getByRole('list', { name: 'Branches' })).toContainText('release cherry-picked');
});

test('two reviews clash, and two people resolve the later one in the editor', async ({
  world,
  open,
}) => {
  const { depot, id, path } = await world.newReview(
    { 'file.txt': TEXT, 'logo.bin': '\0old' },
    { ...shout(2), 'logo.bin': '\0mine' },
  );
  const [page, partner] = [await open(world.author, path), await open(world.reviewer, path)];
  const clashes = page.getByRole('region', { name: 'Conflicts with' });
  await expect(clashes).toContainText('No other review');
  const other = await world.reviewer.clone(depot);
  const rival = await other.propose('Rival', {
    'file.txt': TEXT.replace('line 2\n', 'second\n'),
    'logo.bin': '\0theirs',
  });
  await button(clashes, `Review ${rival}`).click();
  await expect(page.getByRole('dialog')).toContainText('logo.bin');
  await page.keyboard.press('Escape');
  await world.author.move(rival, 'approved:commit');
  await expect(clashes).toContainText('No other review');

  for (const window of [page, partner]) {
    await button(window, 'Resolve…').click();
    await window.getByRole('button', { name: 'Resolve in the editor' }).click();
    await expect(window.getByText('1 conflict in this file.')).toBeVisible();
  }
  await button(partner, 'Keep both').click();
  await expect(page.getByText('1 conflict in this file.')).toBeHidden();
  await button(page, 'Save…').click();
  await button(page, 'Save as a new version').click();
  await expect(page.getByRole('dialog')).toContainText('Choose a side for logo.bin');
  await button(partner.getByRole('listitem', { name: 'logo.bin' }), 'Take incoming').click();
  await expect(partner.getByRole('img', { name: 'A side is chosen' })).toBeVisible();
  await expectAccessible(partner.getByRole('region', { name: 'Choose a side for each of these' }));
  await button(page, 'Save as a new version').click();
  await expect(partner.getByText(`as version 2 of review ${id}`)).toBeVisible();
  await other.git('fetch', 'origin', `refs/reviews/${id}/2`);
  expect(await other.git('show', 'FETCH_HEAD:file.txt')).toContain(
    'line 1\nsecond\nLINE 2\nline 3',
  );
});

test('the chain of a stack follows pushes and commits', async ({ world, open }) => {
  const { tree, id } = await world.newReview();
  await tree.commit('Build on it', { 'second.txt': 'second\n' });
  await tree.push('refs/for/main', '-o', 'stack');
  const bottom = await open(world.reviewer, `/reviews/${id}`, LOADED);
  const page = await open(world.author, `/reviews/${id}`);
  const chain = page.getByRole('navigation', { name: 'Stack' }).getByRole('link');
  await expect(chain).toHaveCount(2);
  await chain.last().click();
  await expect(page.getByText('the commits that it builds on to reach the branch')).toBeVisible();

  await tree.commit('Top it off', { 'third.txt': 'third\n' });
  await tree.push('refs/for/main', '-o', 'stack');
  await expect(chain).toHaveText([/Work on/, /Build on it/, /Top it off/]);
  await move(bottom, 'Approve and Commit');
  await expect(chain.first()).toHaveAttribute('title', /Committed/);
  await expect(page.getByText('Needs approval.')).toBeVisible();
});

test('a review gets another target branch, and its thread goes along in both windows', async ({
  world,
  open,
}) => {
  const { depot, id, path, tree } = await world.newReview({ 'file.txt': TEXT }, shout(2));
  await tree.git('push', 'origin', 'origin/main:refs/heads/release');
  await world.reviewer.comment(id, 'Too loud', { file: `//${depot}/main/file.txt`, rightLine: 2 });
  const [page, other] = [await open(world.author, path), await open(world.reviewer, path)];
  await expect(other.getByText('Too loud')).toBeVisible();
  await typeOnLine(other, 'line 3', 'Half a thought');

  await button(page, 'Edit review').click();
  await page.getByRole('menuitem', { name: 'Change target branch' }).click();
  await page.getByRole('combobox', { name: 'Commit it to' }).click();
  await page.getByRole('option', { name: 'release' }).click();
  await button(page, 'Change branch').click();
  for (const window of [page, other]) {
    await expect(window.getByText(`${depot} › release`, { exact: true })).toBeVisible();
    await expect(window.getByText('Too loud')).toBeVisible();
  }
  await expect(other.getByLabel('Write a comment')).toHaveValue('Half a thought');
  await other.getByLabel('Write a comment').press('Control+Enter');
  await expect
    .poll(async () => (await world.author.get(`reviews/${id}/comments`)).comments.at(-1).context)
    .toMatchObject({ file: `//${depot}/release/file.txt`, rightLine: 3 });
});

test('typing goes on through a retarget, and a refused page comes back after a release', async ({
  world,
  open,
}) => {
  const { admin, author, reviewer } = world;
  const { id, path, depot, tree } = await world.newReview(
    { 'a.txt': 'one\n' },
    { 'a.txt': 'ONE\n' },
  );
  await tree.git('push', 'origin', 'HEAD~:refs/heads/next', 'HEAD~:refs/heads/secret');
  const page = await open(reviewer, path);
  await page.getByText('ONE', { exact: true }).hover();
  await button(page, 'Comment on added line 1').click();
  const box = page.getByLabel('Write a comment');
  await box.fill('This needs ');
  const first = await box.elementHandle();
  await author.call('PUT', `reviews/${id}/branch`, { branch: 'next' });
  await expect.poll(() => first.evaluate((one) => one.isConnected)).toBe(false);
  await page.keyboard.type('a guard');
  await expect(box).toHaveValue('This needs a guard');
  await box.fill('');

  const branches = [{ name: 'Secret', paths: `//${depot}/secret/...` }];
  const vault = { name: `Vault ${depot}`, members: [author.id], private: true, branches };
  const [{ id: project }] = (await admin.post('projects', vault)).projects;
  await author.call('PUT', `reviews/${id}/branch`, { branch: 'secret' });
  const { change } = (await author.review(id)).versions.at(-1);
  await visit(page, `/changes/${change}`);
  await expect(page.getByText('There is no change')).toBeVisible();
  await admin.post(`projects/${project}/release`, { review: id });
  await expect(page.getByText('ONE', { exact: true })).toBeVisible();
});
