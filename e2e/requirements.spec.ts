import { expectAccessible } from './axe.ts';
import { button, chooseFrom, expect, move, pick, test } from './fixtures.ts';

test('the checklist is ticked off live, and a handover shows its plan first', async ({
  world,
  open,
}) => {
  const { admin, author, reviewer } = world;
  await admin.addUser('departed');
  const tree = await admin.addDepotFor(author, 'checklist');
  const branches = [{ name: 'Main', paths: '//checklist/main', moderators: ['reviewer'] }];
  await admin.post('projects', { name: 'Checklist', members: ['author'], branches });
  const id = await tree.propose('Work for @*departed', { 'a.txt': 'a\n' });
  const page = await open(author, `/reviews/${id}`);
  const rows = page.getByRole('list', { name: 'Requirements' }).getByRole('listitem');
  await expect(rows).toContainText([
    'Needs an up vote from Test Departed.',
    'Needs approval from Test Reviewer for Checklist.',
  ]);

  await admin.post('users/departed/disable');
  await expect(rows.first()).toContainText('Nobody can meet this');

  const users = await open(admin, '/users');
  await chooseFrom(users, 'Actions for departed', 'Hand over work');
  const dialog = users.getByRole('dialog');
  await pick(dialog, 'Successor', 'reviewer');
  await expect(dialog.getByRole('region', { name: 'Goes to reviewer' })).toContainText(
    `Review ${id}`,
  );
  await expectAccessible(dialog);
  await button(dialog, 'Hand over').click();
  await expect(users.getByText('Handed over to reviewer.')).toBeVisible();
  await expect(rows.first()).toContainText('Needs an up vote from Test Reviewer.');

  await move(await open(reviewer, `/reviews/${id}`), 'Approve');
  await expect(rows).toHaveText([
    'Test Reviewer voted up.',
    'Approved for Checklist.',
    'Ready to commit.',
  ]);
});
