import { numbered } from '../server/testing/work-tree.ts';
import { button, commentsIn, expect, LOADED, test } from './fixtures.ts';

const topOf = async (locator) => (await locator.boundingBox()).y;

/** Runs in the browser. A flash may be over by the time that a test looks for it. */
function noteFlash() {
  const { animate } = Element.prototype;
  Element.prototype.animate = function (...args) {
    window.hasFlashed ||= this.matches('[data-marked]');
    return animate.apply(this, args);
  };
}

test('a thread in view arrives as a marker, and one out of view is offered', async ({
  world,
  open,
}) => {
  const after = numbered(300).replaceAll(/^line (20|[12]\d\d)$/gm, 'changed $1');
  const { id, path, file } = await world.newReview(
    { 'file.txt': numbered(300) },
    { 'file.txt': after },
  );
  await world.reviewer.comment(id, 'Joined');
  const page = await open(world.author, path);
  const line = page.getByText('changed 101', { exact: true });
  await expect(line).toBeInViewport();
  const top = await topOf(line);

  // On a line in view, on one that is folded away, and on the file.
  for (const rightLine of [20, 60, undefined]) {
    await world.reviewer.comment(id, `On ${rightLine}`, { file: file(), rightLine });
  }
  const markers = button(page, 'Show 1 new thread');
  await expect(markers).toHaveCount(3);
  await world.reviewer.comment(id, 'Far below', { file: file(), rightLine: 280 });
  await expect(page.locator('[aria-live="polite"]', { hasText: 'New comment' })).toHaveText(
    'New comment by Test Reviewer on file.txt:280',
  );
  await expect(button(page, '1 new comment')).toBeVisible();
  expect(await topOf(line)).toBe(top);

  await markers.nth(1).click();
  await expect(commentsIn(page)).toContainText(['On 20']);
  await button(page, '1 new comment').click();
  await expect(page.getByText('Far below')).toBeInViewport();
  await expect(button(page, '1 new comment')).toHaveCount(0);
});

test('a reply in view grows away from the pointer, the cursor and the box being typed in', async ({
  world,
  open,
}) => {
  const { id, path, file } = await world.newReview();
  const root = await world.reviewer.comment(id, 'Why?', { file: file(), rightLine: 2 });
  const page = await open(world.author, path);
  const line = page.getByText('three', { exact: true }).last();
  await expect(page.getByText('Why?')).toBeVisible();

  async function expectStill(held, body) {
    const top = await topOf(held);
    await world.reviewer.post(`comments/${root.id}`, { body });
    await expect(commentsIn(page).getByText(body)).toBeVisible();
    expect(Math.abs((await topOf(held)) - top)).toBeLessThan(1);
  }

  await line.hover();
  await expectStill(line, 'Under the pointer');
  await page.getByText('TWO', { exact: true }).hover();
  await expectStill(page.getByText('TWO', { exact: true }), 'Below the pointer');
  await page.locator('[data-row]', { has: line }).focus();
  await page.keyboard.press('Shift');
  await expectStill(line, 'At the cursor');
  await button(page, 'Reply').last().click();
  await expect(page.getByLabel('Write a reply')).toBeFocused();
  await page.keyboard.insertText('Because');
  await expectStill(page.locator('textarea:focus'), 'While typing');
});

test('the Comments tab holds its place while threads above it grow, go and come back', async ({
  world,
  open,
}) => {
  const { id, path } = await world.newReview();
  const comments = [];
  for (let n = 0; n < 40; n++) {
    comments.push(await world.reviewer.comment(id, `Thread ${n}${'\n\nMore'.repeat(n % 4)}`));
  }
  const page = await open(world.author, '/livez', LOADED);
  await page.addInitScript(noteFlash);
  await page.goto(`${path}#comments,c${comments[25].id}`);
  const read = page.getByText('Thread 25');
  await expect(read).toBeInViewport();
  // The flash begins once the link has stopped scrolling.
  await page.waitForFunction(() => window.hasFlashed);
  const top = await topOf(read);

  const changes = [
    [41, () => world.reviewer.post(`comments/${comments[20].id}`, { body: 'A reply' })],
    [40, () => world.reviewer.call('DELETE', `comments/${comments[19].id}`)],
    [39, () => world.reviewer.call('DELETE', `comments/${comments[2].id}`)],
  ];
  for (const [count, change] of changes) {
    await change();
    await expect(page.getByRole('link', { name: `Comments ${count}` })).toBeVisible();
    expect(await topOf(read)).toBeCloseTo(top, 0);
  }
  for (const [verb, count] of [
    ['archive', 1],
    ['unarchive', 0],
  ]) {
    await world.reviewer.post(`comments/${comments[21].id}/${verb}`);
    await expect(page.getByRole('button', { name: 'Reopen' })).toHaveCount(count);
    expect(await topOf(read)).toBeCloseTo(top, 0);
  }
});

test('a link leads to a range where it is now, and to the tab if its file is gone', async ({
  world,
  open,
}) => {
  const { id, path, file, tree } = await world.newReview(
    { 'old name.txt': numbered(30) },
    {
      'old name.txt': null,
      'new #1.txt': numbered(31),
      'gone.txt': 'x\n',
      'api.go': '// Code generated by a tool. DO NOT EDIT.\n',
    },
  );
  const context = { file: file('new #1.txt'), startLine: 30, rightLine: 31 };
  await world.reviewer.post(`reviews/${id}/comments`, {
    body: 'A task',
    taskState: 'open',
    context,
  });
  const lost = await world.reviewer.comment(id, 'Lost', { file: file('gone.txt'), rightLine: 1 });
  await tree.propose('Again', { 'gone.txt': null, 'new #1.txt': `top\n${numbered(31)}` });

  const page = await open(world.author, `${path}#${lost.context.md5},c${lost.id}`);
  await expect(page).toHaveURL(new RegExp(`#comments,c${lost.id}$`));
  await page.getByRole('button', { name: /View Tasks/ }).click();
  await page.getByRole('dialog').getByText('A task').dblclick();
  await expect(page.locator('[data-row] [data-marked]')).toContainText('Lines 31-32');

  await expect(page.getByText('This file is generated')).toBeVisible();
  const { change } = (await world.author.review(id)).versions[1];
  await expect(page.getByText('file moved to').getByRole('link')).toHaveAttribute(
    'href',
    `/files/${file('new%20%231.txt').slice(2)}?v=@=${change}`,
  );
});

test('the changes list shows a commit as it lands', async ({ world, open }) => {
  const { depot, tree } = await world.newReview();
  const page = await open(world.visitor, `/changes/${depot}`);
  await expect(page.getByText('Start', { exact: true })).toBeVisible();
  await tree.commit('Explain\n\nAt some length.');
  await tree.push('refs/heads/main');
  await expect(page.getByText(`Work on ${depot}`)).toBeVisible();
  await button(page, 'Show more').click();
  await expect(page.getByText('At some length.')).toBeVisible();
});
