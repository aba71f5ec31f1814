import { expectAccessible } from './axe.ts';
import { button, expect, test, visit } from './fixtures.ts';

/** 700 lines. After the change every tenth differs, but for a gap from 500 to 580. */
function text(isChanged: boolean): string {
  const differs = (n: number) => isChanged && n % 10 === 0 && (n <= 500 || n >= 580);
  return Array.from(
    { length: 700 },
    (_, at) => `${differs(at + 1) ? 'new' : 'row'} ${at + 1}\n`,
  ).join('');
}

function line(page, words: string) {
  return page
    .locator('code[data-sides~="right"]')
    .filter({ hasText: new RegExp(`^${words}$`) })
    .last();
}

async function select(page, first: string, last: string) {
  const ends = [await line(page, first).elementHandle(), await line(page, last).elementHandle()];
  await page.evaluate(
    ([start, end]) => getSelection().setBaseAndExtent(start, 0, end, end.childNodes.length),
    ends,
  );
}

const sized = (width: number, height: number) => ({ viewport: { width, height } });
const scrollOf = (page) => page.evaluate(() => window.scrollY);

test('followers in windows of any size see what a presenter sees, and nobody else moves', async ({
  world,
  open,
}) => {
  test.slow();
  const { author, reviewer, admin, visitor } = world;
  const { id, path, file, tree } = await world.newReview(
    { 'a.txt': text(false) },
    { 'a.txt': text(true) },
  );
  const thread = await reviewer.comment(id, 'Settled long ago', {
    file: file('a.txt'),
    rightLine: 590,
  });
  await reviewer.post(`comments/${thread.id}/archive`);
  const leader = await open(author, path, sized(1280, 900));
  const wide = await open(reviewer, '/', { ...sized(1800, 1100), colorScheme: 'dark' });
  const phone = await open(admin, path, sized(390, 640));
  const bystander = await open(visitor, path, sized(1100, 700));
  const followers = [wide, phone];
  await bystander.mouse.wheel(0, 300);
  await expect.poll(() => scrollOf(bystander)).toBe(300);
  const held = await line(bystander, 'new 30').boundingBox();

  await button(leader, 'Present').click();
  for (const page of followers) await button(page, 'Join').click();
  await expect(leader.getByRole('region', { name: 'Your followers' })).toContainText('2 followers');

  // Far down, with the selection at the foot of the leader's window.
  await leader.evaluate(
    (hash) => Object.assign(location, { hash }) && null,
    `${thread.context.md5},lr580`,
  );
  await expect(line(leader, 'new 580')).toBeInViewport();
  for (const page of followers) await expect(line(page, 'new 580')).toBeInViewport();
  await select(leader, 'row 599', 'row 601');
  for (const page of followers) {
    for (const words of ['row 599', 'row 601']) {
      await expect(line(page, words)).toBeInViewport({ ratio: 1 });
      await expect(line(page, words)).toHaveAttribute('data-highlight', 'theirs');
    }
  }
  await expect(line(wide, 'new 580')).toBeInViewport();
  await expectAccessible(wide.locator('[data-dock]'));

  await leader.evaluate(() => getSelection().empty());
  await leader.getByRole('button', { name: /Settled long ago/ }).click();
  await leader.getByRole('article').hover();
  for (const page of followers) await expect(page.getByRole('article')).toBeInViewport();

  await leader.getByRole('button', { name: /Show 73 unchanged/ }).click();
  await line(leader, 'row 540').hover();
  for (const page of followers) await expect(line(page, 'row 540')).toBeInViewport();

  // A presentation outlasts a lost connection.
  await leader.context().setOffline(true);
  await expect(wide.getByRole('region', { name: 'Walk-through' })).toContainText('Not here now');
  await leader.context().setOffline(false);
  await expect(leader.getByRole('region', { name: 'Your followers' })).toContainText('2 followers');

  await phone.keyboard.press('g');
  await expect(leader.getByRole('region', { name: 'Your followers' })).toContainText('1 follower');
  const away = await scrollOf(phone);
  await leader.evaluate(() => window.scrollTo(0, 0));
  await expect(line(wide, 'new 10')).toBeInViewport();
  expect(await scrollOf(phone)).toBe(away);
  await phone.keyboard.press('g');
  await expect.poll(() => scrollOf(phone)).toBeLessThan(away / 2);

  await tree.amend('More', { 'a.txt': `first\n${text(true)}` });
  await tree.push(`refs/reviews/${id}`);
  await leader.getByRole('link', { name: /Show what changed/i }).click();
  for (const page of followers) {
    await expect(page).toHaveURL(/\/v1,2$/);
    await expect(line(page, 'first')).toBeInViewport();
  }
  expect(await line(bystander, 'new 30').boundingBox()).toEqual(held);

  await button(leader, 'End').click();
  await expect(wide.getByRole('region', { name: 'Walk-through' })).toHaveCount(0);
});

test('an author asks for a review now, and leaves a tour that follows its code', async ({
  world,
  open,
}) => {
  test.slow();
  const { author, reviewer } = world;
  const before = { 'a.txt': text(false), 'z.txt': 'one\n' };
  const { id, path, tree } = await world.newReview(before, {
    'a.txt': text(true),
    'z.txt': 'ONE\n',
  });
  await reviewer.comment(id, 'Later today');
  await author.call('PUT', `reviews/${id}/tour`, {
    steps: [{ file: 'z.txt', line: 1, text: 'Begin **here**' }],
  });
  const [writer, reader] = [await open(author, path), await open(reviewer, '/reviews')];

  await button(writer, 'Review now?').click();
  await button(writer, 'Ask Test Reviewer').click();
  await button(reader, 'Not now').click();
  await expect(writer.getByText('Test Reviewer cannot review right now')).toBeVisible();
  await writer.keyboard.press('Escape');

  await button(writer, 'Present').click();
  const row = reader.locator(`[data-review="${id}"]`);
  await expect(row.getByRole('img', { name: /Presenting now: Test Author/ })).toBeVisible();
  await select(writer, 'row 19', 'row 21');
  await expect(writer.getByText('1 stop so far')).toBeVisible();
  await button(writer, 'End').click();
  await button(writer, 'Keep').click();
  const card = writer.getByRole('region', { name: 'Tour', exact: true });
  await expect(card).toContainText('Stop 1 of 2');
  await button(card, 'Next stop').click();
  await button(card, 'Edit the note').click();
  await card.getByLabel('Note on a.txt:19–21').fill('Mine');

  // A rival's note is shown, and the typed one survives it and a reload.
  const { steps } = await author.get(`reviews/${id}/tour`);
  const note = { previous: '', text: 'Theirs' };
  await world.admin.call('PATCH', `reviews/${id}/tour/steps/${steps[1].id}`, { note });
  await expect(card.getByRole('alert')).toContainText('Theirs');
  await writer.reload();
  await button(writer, 'Tour · 2').click();
  await button(card, 'Replace theirs').click();
  await expect(card).toContainText('Begin here');

  await tree.amend('More', { 'a.txt': `first\n${text(true)}` });
  await tree.push(`refs/reviews/${id}`);
  await visit(reader, path);
  await button(reader, 'Tour · 2').click();
  await expect(line(reader, 'ONE')).toBeInViewport();
  await reader.keyboard.press(']');
  await expect(reader.getByRole('region', { name: 'Tour', exact: true })).toContainText(
    /a\.txt:20–22\s*Mine/,
  );
  await expect(line(reader, 'row 21')).toBeInViewport();
  await expect(line(reader, 'row 21')).toHaveAttribute('data-highlight', 'own');
  await button(reader, 'All stops').click();
  await reader.getByLabel('List files in the tour’s order').check();
  await expect(
    reader.getByRole('navigation', { name: 'Files' }).getByRole('button').first(),
  ).toContainText('z.txt');
  await expect(line(reader, 'row 21')).toBeInViewport();
  await expectAccessible(reader.locator('[data-dock]'));
});
