import { numbered } from '../server/testing/work-tree.ts';
import { button, expect, test } from './fixtures.ts';

test('people see who is here and who is typing, and can follow each other', async ({
  world,
  open,
}) => {
  const files = { 'a.txt': numbered(80, 'first'), 'b.txt': numbered(80, 'second') };
  const { id, path, file } = await world.newReview(undefined, files);
  await world.author.comment(id, 'Look here', { file: file('a.txt'), rightLine: 2 });
  const [leader, follower] = [await open(world.author, path), await open(world.reviewer, path)];
  const others = follower.getByRole('region', { name: 'Also here' }).getByRole('button');
  await expect(others).toHaveAccessibleName('Test Author is reading a.txt.');

  await button(leader, 'Reply').click();
  await expect(leader.getByLabel('Write a reply')).toBeFocused();
  await leader.keyboard.type('Hm');
  await expect(button(follower, 'Reply')).toContainText('Test Author is typing…');

  await others.click();
  await leader.getByRole('navigation', { name: 'Files' }).getByText('b.txt').click();
  await expect(follower.getByText('second 1', { exact: true })).toBeInViewport();

  await follower.mouse.wheel(0, 20);
  await expect(others).toHaveAttribute('aria-pressed', 'false');
  await others.click();
  await expect(others).toHaveAttribute('aria-pressed', 'true');
  await follower.getByRole('navigation', { name: 'Files' }).getByText('a.txt').click();
  await expect(others).toHaveAttribute('aria-pressed', 'false');
  await leader.close();
  await expect(others).toHaveCount(0);
});
