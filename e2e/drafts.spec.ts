import { expectAccessible } from './axe.ts';
import { button, commentsIn, expect, LOADED, test, typeOnLine, visit } from './fixtures.ts';

test('drafts stay private, follow their writer and their code, and go out with a vote', async ({
  world,
  open,
}) => {
  const { id, path, file, tree } = await world.newReview();
  await world.author.comment(id, 'Too loud?', { file: file(), rightLine: 1 });
  const laptop = await open(world.reviewer, path);
  const phone = await open(world.reviewer, path, { viewport: { width: 390, height: 800 } });
  const author = await open(world.author, `${path}#comments`);
  const draft = (page, text: string) => commentsIn(page).filter({ hasText: text });

  await typeOnLine(laptop, 'added line 2', 'Whisper');
  await laptop.getByLabel('Flag as Task').check();
  await button(laptop, 'Save draft').click();
  await expect(button(laptop, 'Finish review, 1 draft')).toBeVisible();
  await expect(laptop.getByLabel('Write a comment')).toHaveCount(0);
  await button(laptop, 'Reply').click();
  await laptop.getByLabel('Write a reply').fill('A little');
  await laptop.keyboard.press('Control+Shift+Enter');
  await expect(button(laptop, 'Finish review, 2 drafts')).toBeVisible();
  await typeOnLine(laptop, 'line 3', 'Never mind');
  await button(laptop, 'Save draft').click();
  await expect(draft(phone, 'Whisper')).toContainText('Draft task');

  await button(draft(phone, 'Never mind'), 'Discard draft').click();
  await expectAccessible(phone.getByRole('dialog'));
  await button(phone.getByRole('dialog'), 'Discard draft').click();
  await expect(draft(laptop, 'Never mind')).toHaveCount(0);
  await expect(button(laptop, 'Finish review, 2 drafts')).toBeVisible();

  // The second of two edits is shown the first, and loses no text.
  for (const page of [laptop, phone]) await button(draft(page, 'Whisper'), 'Edit draft').click();
  await laptop.getByLabel('Write a comment').fill('Whisper it');
  await phone.getByLabel('Write a comment').fill('Whisper, please');
  await button(phone, 'Save').click();
  await expect(laptop.getByText('You edited this draft elsewhere')).toBeVisible();
  await button(laptop, 'Replace it').click();
  await expect(draft(phone, 'Whisper it')).toBeVisible();

  await button(laptop, 'Finish review, 2 drafts').click();
  await laptop.getByLabel('Summary').fill('Nearly there');
  await laptop.getByRole('radio', { name: 'Request changes' }).check();
  await tree.propose('Insert', { 'file.txt': 'zero\none\nTWO\nthree\n' });
  await expect(author.getByText('Version 2 is here')).toBeVisible();
  await expect(commentsIn(author)).toHaveCount(1);
  await expect(laptop.getByRole('dialog').getByRole('alert')).toContainText('Version 2 is here');
  await expect(laptop.getByRole('radio', { name: 'Approve' })).toBeDisabled();
  await expect(button(laptop, 'Request changes')).toBeDisabled();
  await expectAccessible(laptop.getByRole('dialog'));
  await phone.emulateMedia({ colorScheme: 'dark' });
  await button(phone, 'Finish review, 2 drafts').click();
  await phone.getByLabel('Summary').waitFor();
  await button(laptop.getByRole('dialog'), 'Cancel').click();
  await laptop.getByRole('link', { name: 'Show all of it' }).click();
  await expect(
    button(laptop.locator('[data-row]', { hasText: 'Whisper it' }), 'Comment on added line 3'),
  ).toBeVisible();
  await button(laptop, 'Finish review, 2 drafts').click();
  await button(laptop, 'Request changes').click();

  await expect(commentsIn(author)).toContainText([
    'Too loud?',
    'A little',
    'Whisper it',
    'Nearly there',
  ]);
  await expect(author.getByRole('img', { name: 'Voted down' })).toBeVisible();
  await expect(author.getByText('Needs Revision').first()).toBeVisible();
  await expect(button(phone, 'Edit draft')).toHaveCount(0);
});

test('a change takes drafts on its description, and read marks reach other windows', async ({
  world,
  open,
}) => {
  const { id, path } = await world.newReview();
  const first = await open(world.reviewer, path);
  const second = await open(world.reviewer, path);
  await expect(second.getByText('0 of 1 file read')).toBeVisible();
  await first.getByLabel('Read', { exact: true }).last().check();
  await expect(second.getByText('1 of 1 file read')).toBeVisible();

  await visit(first, `/changes/${(await world.author.review(id)).versions[0].change}`);
  await button(first, 'Comments on the description 0').click();
  await button(first, 'Comment on the description').click();
  await first.getByLabel('Write a comment').fill('Say why');
  await button(first, 'Save draft').click();
  await button(first, 'Publish 1 draft').click();
  await expect(first.getByRole('radio')).toHaveCount(0);
  await button(first, 'Publish').click();
  await expect(button(first, 'Comments on the description 1')).toBeVisible();
  await expect(commentsIn(first)).toContainText(['Say why']);
});

test('a draft under a tall thread does not move while the Comments tab loads', async ({
  world,
  open,
}) => {
  const { id, path } = await world.newReview();
  await world.author.comment(id, 'A paragraph.\n\n'.repeat(8));
  await world.reviewer.post(`drafts/reviews/${id}`, { body: 'Not sure yet' });
  const page = await open(world.reviewer, `${path}#comments`, LOADED);
  await expect(page.locator('[data-waits]')).toHaveCount(0);
  await expect(page.getByText('Not sure yet')).toBeVisible();

  const moved = await page.evaluate(async () => {
    for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
    const observer = new PerformanceObserver(() => undefined);
    observer.observe({ type: 'layout-shift', buffered: true });
    return observer
      .takeRecords()
      .flatMap(({ sources }) => sources.map(({ node }) => node?.textContent));
  });
  expect(moved.join()).not.toContain('Not sure yet');
});
