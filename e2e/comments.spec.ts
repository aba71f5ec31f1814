import { createServer } from 'node:http';
import { Database } from '../models/db/database.ts';
import { loadSettings } from '../server/core/settings/load-settings.ts';
import { embedDatabase } from '../server/embedded/embedded-database.ts';
import { expectAccessible } from './axe.ts';
import { button, chooseFrom, commentsIn, expect, LOADED, test, visit } from './fixtures.ts';

const PIXEL = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);

async function choose(page, menu, item: string) {
  await menu.click();
  await page.getByRole('menuitem', { name: item, exact: true }).click();
}

async function addTask(person, review: number, body: string) {
  return (await person.post(`reviews/${review}/comments`, { body, taskState: 'open' })).comments[0];
}

/** Straight into the server's database, since posting thousands would take most of a minute. */
async function storeComments({ data }, comments) {
  const embedded = await embedDatabase(loadSettings({ data }, {}), { attach: true, report() {} });
  const database = await Database.connect(embedded.url);
  await database.tables.comments.insertBatch(comments);
  await database.close();
  await embedded.release();
}

test('a like, an edit, read marks and the archive show in the other window', async ({
  world,
  open,
}) => {
  const { id, path, file } = await world.newReview();
  const { id: root } = await world.reviewer.comment(id, 'Why?', { file: file(), rightLine: 2 });
  await world.admin.comment(id, 'I wonder too', { comment: root });
  const reviewer = await open(world.reviewer, path);
  const author = await open(world.author, `${path}#comments`);

  await button(author, 'Like').first().click();
  await expect(button(author, 'Unlike, 1')).toBeVisible();
  await expect(button(reviewer, 'Like, 1')).toHaveText('1');
  await button(author, 'Mark as read').first().click();
  await expect(author.getByText('1 unread')).toBeVisible();
  await button(author, 'Mark all read').click();
  await expect(button(author, 'Mark as unread')).toHaveCount(2);

  await expect(button(author, 'Edit')).toHaveCount(0);
  await button(reviewer, 'Edit').click();
  await reviewer.getByPlaceholder('Edit Comment').fill('Why so loud?');
  await button(reviewer, 'Save').click();
  await expect(commentsIn(author).first()).toHaveText(/edited.*Why so loud\?/);
  await expect(author.getByText('1 unread')).toBeVisible();

  await choose(author, button(author, 'More actions').first(), 'Archive');
  await expect(commentsIn(author)).toHaveCount(0);
  await author.reload();
  await button(author, '2 archived comments').click();
  await choose(reviewer, button(reviewer, 'More actions').first(), 'Restore');
  await expect(button(author, 'Resolve')).toBeVisible();
  await expect(author.getByText('archived comments')).toHaveCount(0);
});

test('a thread is resolved without moving the other window, and a reply reopens it', async ({
  world,
  open,
}) => {
  const { id, path, file } = await world.newReview();
  const general = await world.reviewer.comment(id, 'In general');
  const second = await world.reviewer.comment(id, 'Second', { file: file(), rightLine: 3 });
  const first = await world.reviewer.comment(id, 'First', { file: file(), rightLine: 2 });
  const [author, reviewer] = [await open(world.author, path), await open(world.reviewer, path)];
  const below = reviewer.getByText('Second', { exact: true });
  const before = await below.boundingBox();

  await button(author, '3 unresolved').click();
  await expect(author).toHaveURL(new RegExp(`,c${first.id}$`));
  await button(author, 'Resolve').first().click();
  await expect(author.getByRole('button', { name: /^Resolved First/ })).toBeFocused();
  await expect(button(reviewer, 'Reopen')).toBeVisible();
  await expect(button(reviewer, '2 unresolved')).toBeVisible();
  expect(await below.boundingBox()).toEqual(before);
  await expectAccessible(reviewer.getByRole('main'));

  for (const next of [second, general, second]) {
    await author.keyboard.press('u');
    await expect(author).toHaveURL(new RegExp(`,c${next.id}$`));
  }
  await author.getByLabel('Only unresolved').click();
  await expect(author.getByText('archived comment')).toHaveCount(0);

  await button(reviewer, 'Reply').first().click();
  await reviewer.getByLabel('Write a reply').fill('Not yet');
  await button(reviewer, 'Post').click();
  await expect(commentsIn(author)).toHaveText([/general/, /Second/, /First/, /Not yet/]);
  await expect(button(author, '3 unresolved')).toBeVisible();
});

test('the commit message takes a comment, which follows its line through edits', async ({
  world,
  open,
}) => {
  const { id, path } = await world.newReview();
  const describe = (description: string) =>
    world.author.call('PUT', `reviews/${id}/description`, { description });
  await describe('Title\n\nIt is fastr');
  const page = await open(world.reviewer, path);
  const rows = page.locator('[data-row][data-file="/Commit message"]');
  await expect(rows).toHaveCount(1);
  await rows.getByRole('button', { expanded: false, name: /Commit message/ }).click();
  await expect(rows.last()).toContainText('It is fastr');
  for (let line = 0; line < 4; line++) await page.keyboard.press('Shift+J');
  await page.keyboard.press('c');
  await page.getByLabel('Write a comment').fill('A typo');

  await describe('Title\n\nAbove\nIt is fastr');
  await expect(rows.filter({ hasText: 'Above' })).toBeVisible();
  await expect(page.getByLabel('Write a comment')).toBeFocused();
  await button(page, 'Post').click();
  await expect(rows.last()).toHaveText(/It is fastr.*just now.*A typo/);
  await rows.getByLabel('Read', { exact: true }).check();
  await expect(rows).toHaveCount(1);

  await describe('Title\n\nAbove\nIt is faster');
  await expect(rows.getByLabel('Read', { exact: true })).not.toBeChecked();
  await page.reload();
  await expect(rows.filter({ hasText: 'A typo' })).toContainText('Outdated');
});

test('a reply to a reply goes under it', async ({ world, open }) => {
  const { id, path } = await world.newReview();
  const { id: comment } = await world.reviewer.comment(id, 'Which one?');
  await world.author.comment(id, 'The first', { comment });
  await world.admin.comment(id, 'Neither', { comment });
  const page = await open(world.reviewer, `${path}#comments`);
  await button(page, 'Reply to this comment').first().click();
  await expect(page.getByLabel('Write a reply')).toBeFocused();
  await page.keyboard.insertText('Agreed');
  await page.keyboard.press('Control+Enter');
  await expect(commentsIn(page)).toHaveText([/Which/, /first/, /just now.*Agreed/, /Neither/]);
});

test('an edit outlives its row, another edit and the comment itself', async ({ world, open }) => {
  const { id, path } = await world.newReview();
  const comment = await world.reviewer.comment(id, 'First');
  const page = await open(world.reviewer, `${path}#comments`);
  const editor = page.getByPlaceholder('Edit Comment');
  await button(page, 'Edit').click();
  await editor.fill('From this window');
  await page.reload();
  await expect(editor).toHaveValue('From this window');

  await world.reviewer.post(`comments/${comment.id}/edit`, { body: 'From another' });
  await expect(commentsIn(page)).toContainText(/From another.*edited this comment elsewhere/);
  await button(page, 'Replace it').click();
  await expect(commentsIn(page)).toHaveText(/edited\s*From this window$/);

  await button(page, 'Edit').click();
  await editor.fill('Last words');
  await world.reviewer.call('DELETE', `comments/${comment.id}`);
  await expect(page.getByText('was meant for is gone')).toBeVisible();
  await expect(editor).toHaveValue('Last words');
});

test('a task is counted, warned of and moved, and a late move is told why not', async ({
  world,
  open,
}) => {
  const { path } = await world.newReview();
  const reviewer = await open(world.reviewer, `${path}#comments`);
  const author = await open(world.author, `${path}#comments`);
  await reviewer.getByLabel('Write a comment').fill('Add a test');
  await reviewer.getByLabel('Flag as Task').check();
  await button(reviewer, 'Post').click();
  await expect(button(author, 'View Tasks: 1 open, 0 addressed, 0 verified')).toBeVisible();
  await chooseFrom(reviewer, 'Change state', 'Approve');
  await expect(reviewer.getByRole('dialog')).toContainText('This review has 1 open task.');
  await button(reviewer, 'Cancel').click();

  await button(reviewer, 'Task: Open').click();
  await choose(author, button(author, 'Task: Open'), 'Task Addressed');
  await expect(button(reviewer, 'Task: Addressed')).toBeVisible();
  await reviewer.getByRole('menuitem', { name: 'Not a Task' }).click();
  await expect(
    reviewer.getByText('Someone moved this task first: it is now addressed.'),
  ).toBeVisible();

  await choose(reviewer, button(reviewer, 'Task: Addressed'), 'Verify and Archive');
  await expect(button(author, 'Reopen')).toBeVisible();
  await button(author, 'View Tasks: 0 open, 0 addressed, 0 verified').click();
  await expect(author.getByText('No tasks.')).toBeVisible();
});

test('View Tasks filters, sorts, reorders and jumps', async ({ world, open }) => {
  const { id, path } = await world.newReview();
  await addTask(world.reviewer, id, 'Rename it');
  const done = await addTask(world.author, id, 'Document it');
  await world.author.post(`comments/${done.id}/edit`, { taskState: 'addressed' });
  const page = await open(world.visitor, path);
  await page.getByRole('button', { name: /^View Tasks/ }).click();
  const dialog = page.getByRole('dialog');
  const rows = dialog.locator('tbody tr');
  const headings = dialog.getByRole('columnheader');

  await button(dialog, 'Description').click();
  await expect(rows).toHaveText([/Document it/, /Rename it/]);
  await headings.last().dragTo(headings.first());
  await button(dialog, 'Status').press('Shift+ArrowRight');
  await expect(headings).toHaveText(['Description', 'Reporter', 'Status']);
  await dialog.getByLabel('Reporter').selectOption('author');
  await expect(rows).toHaveText([/Document it/]);
  await dialog.locator('label', { hasText: 'Open' }).click();
  await expect(dialog).toContainText('No matching tasks.');
  await dialog.locator('label', { hasText: 'Addressed' }).click();

  await rows.dblclick();
  await expect(page).toHaveURL(new RegExp(`#comments,c${done.id}$`));
  await expect(button(page, 'Task: Addressed')).toBeDisabled();
});

test('the description takes comments, and the tab can keep to one version', async ({
  world,
  open,
}) => {
  const { id, path, tree } = await world.newReview();
  await world.reviewer.comment(id, 'On the first');
  await tree.propose('More', { 'more.txt': 'x\n' });
  const reviewer = await open(world.reviewer, path);
  const author = await open(world.author, `${path}#comments`);

  await button(reviewer, 'Comments on the description 0').click();
  await button(reviewer, 'Comment on the description').click();
  await reviewer.getByLabel('Write a comment').fill('Say why');
  await button(reviewer, 'Post').click();
  await expect(button(author, 'Comments on the description 1')).toBeVisible();
  await expect(commentsIn(author)).toHaveText([/On the first/, /Say why/]);

  await author.getByLabel('Only version 2').check();
  await expect(commentsIn(author)).toHaveText([/Say why/]);
  await visit(author, `${path}/v1#comments`);
  await expect(commentsIn(author)).toHaveText([/On the first/]);
});

test('files are picked, pasted and dropped, removed and restored', async ({ world, open }) => {
  const { path } = await world.newReview();
  const page = await open(world.reviewer, `${path}#comments`);
  const reader = await open(world.visitor, `${path}#comments`);
  const input = page.getByLabel('Write a comment');
  const pick = (name, buffer) =>
    page.locator('input[type=file]').setInputFiles({ name, buffer, mimeType: '' });
  const hand = (type, name) =>
    input.evaluate(
      (area, [type, name]) => {
        const data = new DataTransfer();
        data.items.add(new File(['<svg/>'], name));
        const init = { bubbles: true, clipboardData: data, dataTransfer: data };
        area.dispatchEvent(
          type === 'drop' ? new DragEvent(type, init) : new ClipboardEvent(type, init),
        );
      },
      [type, name],
    );

  await input.fill('Evidence');
  let release = () => undefined;
  const gate = new Promise((resolve) => {
    release = resolve;
  });
  await page.route('**/api/v11/attachments', (route) => gate.then(() => route.abort()), {
    times: 1,
  });
  await pick('lost.txt', PIXEL);
  await expect(page.getByRole('progressbar', { name: 'Upload of lost.txt' })).toBeAttached();
  await expect(button(page, 'Post')).toBeDisabled();
  release();
  await expect(page.getByText('Upload Failed')).toBeVisible();
  await expect(button(page, 'Post')).toBeDisabled();
  await button(page, 'Upload lost.txt again').click();

  await input.evaluate((area) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new ArrayBuffer(100 * 2 ** 20 + 1)], 'huge.bin'));
    area.dispatchEvent(new DragEvent('drop', { bubbles: true, dataTransfer }));
  });
  await expect(page.getByText('File too large (>100 MB)')).toBeVisible();
  await button(page, 'Remove huge.bin').click();

  await pick('pixel.png', PIXEL);
  await hand('paste', 'pasted.svg');
  await hand('drop', 'dropped.txt');
  await button(page, 'Remove pasted.svg').click();
  await button(page, 'Remove dropped.txt').click();
  await button(page, 'Restore pasted.svg').click();
  await button(page, 'Post').click();

  await expect(commentsIn(reader).getByRole('link', { name: /\./ })).toHaveText([
    'lost.txt',
    'pixel.png',
    'pasted.svg',
  ]);
  await expect(commentsIn(reader).locator('img')).toHaveJSProperty('naturalWidth', 1);
  const download = reader.waitForEvent('download');
  await reader.getByRole('link', { name: 'pasted.svg' }).click();
  expect((await download).suggestedFilename()).toBe('pasted.svg');
});

test('an outside image loads only on a click', async ({ world, open }) => {
  let requests = 0;
  const host = createServer((_request, response) => {
    requests += 1;
    response.writeHead(200, { 'Content-Type': 'image/png', Connection: 'close' }).end(PIXEL);
  });
  await new Promise((resolve) => host.listen(0, '127.0.0.1', resolve));
  const origin = `http://127.0.0.1:${host.address().port}`;
  try {
    const { id, path } = await world.newReview();
    await world.reviewer.comment(id, `![chart](${origin}/chart) and <${origin}/demo.mp4>`);
    const page = await open(world.visitor, `${path}#comments`);
    await expect(page.getByRole('button', { name: /^Load video from/ })).toBeVisible();
    expect(requests).toBe(0);
    await page.getByRole('button', { name: /^Load image from/ }).click();
    await expect(page.getByAltText('chart')).toHaveJSProperty('naturalWidth', 1);
  } finally {
    host.close();
  }
});

test('an author deletes, and an administrator redacts, also from open feeds', async ({
  world,
  open,
}) => {
  const { id, path } = await world.newReview();
  await world.reviewer.comment(id, 'The key is hunter2');
  await world.admin.comment(id, 'Never mind');
  const feed = await open(world.visitor, '/');
  await expect(feed.getByText('hunter2')).toBeVisible();
  const reader = await open(world.author, `${path}#comments`);
  const admin = await open(world.admin, `${path}#comments`);

  await choose(admin, button(admin, 'More actions').last(), 'Delete');
  await expectAccessible(admin.getByRole('dialog'));
  await button(admin.getByRole('dialog'), 'Delete').click();
  await expect(commentsIn(admin)).toHaveCount(1);
  await choose(admin, button(admin, 'More actions'), 'Redact');
  await expectAccessible(admin.getByRole('dialog'));
  await button(admin.getByRole('dialog'), 'Redact').click();
  await expect(commentsIn(reader)).toHaveText([/An administrator redacted this comment\.$/]);
  await expect(feed.getByText('hunter2')).toHaveCount(0);
});

test('@ offers five people, and the preview links references outside code', async ({
  world,
  open,
}) => {
  const { id, path } = await world.newReview();
  for (let n = 1; n <= 6; n++) await world.admin.addUser(`forager${n}`);
  const page = await open(world.reviewer, `${path}#comments`);
  const input = page.getByLabel('Write a comment');
  await input.pressSequentially('Ask @for');
  await expect(page.getByRole('option')).toHaveText(Array(5).fill(/@forager/));
  await input.press('ArrowDown');
  await input.press('Enter');
  await page.keyboard.insertText(`about review ${id}, change 1 and \`#7\`, not a#8`);
  await expect(input).toHaveValue(/^Ask @forager2 about/);

  await button(page, 'Preview').click();
  const links = page.getByRole('region', { name: 'Preview' }).getByRole('link');
  await expect(links).toHaveText(['@forager2', `review ${id}`, 'change 1']);
  await expect(links.nth(1)).toHaveAttribute('href', path);
  await expect(links.last()).toHaveAttribute('href', '/changes/1');
});

test('2,000 comments make a small page, in which a link finds its comment', async ({
  world,
  open,
}) => {
  const { id } = await world.newReview();
  const { taskTransitions, ...root } = await world.reviewer.comment(id, 'A **long** thread');
  const { topic } = root;
  const posted = Array.from({ length: 2000 }, (_, n) => ({
    ...root,
    id: 1_000_000 + n,
    context: n < 400 ? { ...root.context, comment: root.id } : root.context,
  }));
  await storeComments(world.server, posted);

  const page = await open(world.author, `/${topic}#comments`, LOADED);
  await expect(button(page, 'Show 20 earlier replies')).toBeVisible();
  expect(await page.locator('*').count()).toBeLessThan(5000);
  for (const { id: target } of [posted[1500], posted[7]]) {
    await page.goto(`/${topic}#comments,c${target}`);
    await expect(page.locator(`#c${target}`)).toBeInViewport();
    expect(await page.locator('*').count()).toBeLessThan(5000);
  }
  await button(page, 'Mark all read').click();
  await expect(button(page, 'Mark all unread')).toBeVisible();
});
