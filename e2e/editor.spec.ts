import { statSync } from 'node:fs';
import { lfsPath } from '../server/testing/large-files.ts';
import { numbered } from '../server/testing/work-tree.ts';
import { expectAccessible } from './axe.ts';
import { button, expect, LOADED, test } from './fixtures.ts';

const WINDOWS = {
  userAgent:
    'Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 Chrome/130.0 Safari/537.36',
};

/** The lines on screen. Monaco reuses their elements, so only their places give the order. */
function linesIn(page) {
  return page
    .locator('.view-lines:not(.line-delete)')
    .last()
    .evaluate((lines) =>
      [...lines.children]
        .sort((a, b) => a.offsetTop - b.offsetTop)
        .map((line) => line.textContent.replaceAll('\u00A0', ' '))
        .join('\n'),
    );
}

async function expectText(pages, text: string) {
  for (const page of pages) await expect.poll(() => linesIn(page)).toBe(text);
}

async function press(page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

/** As a slow disk does: nothing more reaches IndexedDB until the page is gone. */
function stallStorage(page) {
  return page.evaluate(async () => {
    const [{ name }] = await indexedDB.databases();
    const opening = indexedDB.open(name);
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    const store = opening.result.transaction('updates', 'readwrite').objectStore('updates');
    const keepBusy = () => store.count().addEventListener('success', keepBusy);
    keepBusy();
  });
}

/** Returns a function that cuts or restores the WebSocket to an edit, in pages that load later. */
async function cutterOf(page) {
  let isCut = false;
  const lines = [];
  await page.routeWebSocket(/yjs/, (line) =>
    isCut ? line.close() : lines.push(line.connectToServer()),
  );
  return async (cut: boolean) => {
    if (cut)
      await expect(page.getByText(/^(Shared as you type|Saved as a draft)/).first()).toBeVisible();
    isCut = cut;
    if (cut) for (const line of lines.splice(0)) await line.close({ code: 4000 });
    if (cut) await expect(page.getByText(/^Offline/)).toBeVisible();
  };
}

async function widthOf(page, selector: string) {
  return Math.round((await page.locator(selector).first().boundingBox())?.width ?? 0);
}

test('two people type at once, shelve, and the review is exactly what both saw', async ({
  world,
  open,
}) => {
  const { depot, file, tree } = await world.newReview({ 'file.txt': 'one\r\ntwo\r\na\rb\r\n' });
  const [{ id }] = (await world.author.post('edits', { path: file() })).edits;

  const reviewer = await open(world.reviewer, '/livez', WINDOWS);
  const cut = await cutterOf(reviewer);
  const requested = [];
  reviewer.on('request', (request) => requested.push(request.url()));
  const author = await open(world.author, `/edits/${id}`);
  await reviewer.goto('/');
  await button(reviewer, 'Your account').click();
  await reviewer.getByRole('menuitem', { name: 'Edits' }).click();
  const row = reviewer.getByRole('row').filter({ hasText: `${depot} › main` });
  await expect(row.getByRole('img', { name: 'author' })).toBeVisible();
  expect(
    await reviewer.evaluate(() => 'MonacoEnvironment' in window || '__ $YJS$ __' in window),
  ).toBe(false);
  await row.getByRole('link', { name: 'Join' }).click();
  const both = [author, reviewer];
  await expectText(both, 'one\ntwo\na␍b\n');

  await press(author, 'End');
  await press(reviewer, 'ArrowDown', 'End');
  await Promise.all([
    author.keyboard.type(' by the author\nand more'),
    reviewer.keyboard.type(' by the reviewer'),
  ]);
  const typed = 'one by the author\nand more\ntwo by the reviewer\na␍b\n';
  await expectText(both, typed);
  await expect(author.locator('[data-partner="Test Reviewer"]')).toBeVisible();

  await test.step('an undo takes back only its own typing, and restores the selection', async () => {
    await reviewer.getByText('two by the reviewer').click();
    await press(reviewer, 'End', 'Shift+Home', 'Delete');
    await author.keyboard.type('!');
    await expectText(both, 'one by the author\nand more!\n\na␍b\n');
    await press(reviewer, 'Control+z');
    await expectText(both, typed.replace('more', 'more!'));
    await expect(reviewer.locator('.selected-text')).toBeVisible();
    const selected = await widthOf(reviewer, '.selected-text');
    await expect.poll(() => widthOf(author, '.cdr[class*="_selected"]')).toBe(selected);
  });

  await test.step("a paste past the editor's limit is refused, and its text is offered back", async () => {
    const paste = `${'x'.repeat(1023)}\n`.repeat(6 * 1024);
    await reviewer.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', text);
      const init = { clipboardData, bubbles: true, cancelable: true };
      document.activeElement.dispatchEvent(new ClipboardEvent('paste', init));
    }, paste);
    await expect(reviewer.getByText(/not inserted.*limit of 5 MB/)).toBeVisible();
    await expectText(both, typed.replace('more', 'more!'));
    const downloading = reviewer.waitForEvent('download');
    await button(reviewer, 'Download the text').click();
    expect(statSync(await (await downloading).path()).size).toBe(paste.length);
    await button(reviewer, 'Dismiss').click();
    await expect(reviewer.getByText('Saved as a draft')).toBeVisible();
  });

  await test.step('typing that could not be sent merges after a reload', async () => {
    await cut(true);
    await expect(reviewer.getByText('Saved as a draft')).toBeHidden();
    await reviewer.getByText('and more!').click();
    await press(reviewer, 'Control+End');
    await reviewer.keyboard.type('off');
    await stallStorage(reviewer);
    await reviewer.keyboard.type('line');
    await author.keyboard.type('?');
    await reviewer.reload();
    await expectText([reviewer], `${typed.replace('more', 'more!')}offline`);
    await cut(false);
    await expectText(both, `${typed.replace('more', 'more!?')}offline`);
  });
  const seen = await linesIn(author);

  await test.step('a follower goes along to a new file', async () => {
    await button(reviewer, 'Test Author is in file.txt.').click();
    await button(author, 'Add a file').click();
    await expectAccessible(author.getByRole('dialog'));
    await author.getByLabel('Path').fill('docs/new.md');
    await press(author, 'Enter');
    await expect(author.getByRole('textbox', { name: 'Editing docs/new.md' })).toBeFocused();
    await author.keyboard.type('New\nfile');
    await expectText(both, 'New\nfile');
  });

  await press(author, 'Control+s');
  await button(author, 'Shelve and request a review').click();
  await expect(author.getByText('You must include a changelist description.')).toBeVisible();
  await author.getByLabel('Changelist description').fill('Written together');
  await button(author, 'Shelve and request a review').click();
  for (const page of both)
    await expect(page.getByText(/Test Author saved this edit as version 1/)).toBeVisible();

  await reviewer.getByRole('link', { name: 'Open the review' }).click();
  await expect(reviewer.getByText('and more!?')).toBeVisible();
  await tree.git('fetch', 'origin', `refs${new URL(reviewer.url()).pathname}/1`);
  expect(await tree.git('show', 'FETCH_HEAD:file.txt')).toBe(
    seen.replaceAll('\n', '\r\n').replace('␍', '\r'),
  );
  expect(await tree.git('show', 'FETCH_HEAD:docs/new.md')).toBe('New\nfile');
  expect(await tree.git('log', '-1', 'FETCH_HEAD')).toContain('Co-authored-by: Test Reviewer');
  expect(requested.filter((url) => !url.startsWith(world.server.url))).toEqual([]);
});

test("a review's edit shows its threads, and a conflict is resolved in it", async ({
  world,
  open,
}) => {
  const { id, file, tree } = await world.newReview(undefined, { 'file.txt': numbered(5) });
  await world.admin.comment(id, 'Reword this', { file: file(), rightLine: 4 });
  const [edit] = (await world.reviewer.post('edits', { path: file(), review: id })).edits;
  const page = await open(world.reviewer, `/edits/${edit.id}`);
  const threads = page.getByRole('complementary', { name: 'Comments' });
  await expect(threads).toContainText('Reword this');

  await page.keyboard.type('top\nslip');
  await press(page, 'ArrowDown', 'x', 'Control+z');
  await expectText([page], `top\nslip${numbered(5)}`);
  await press(page, 'Control+z');
  await expectText([page], `top${numbered(5)}`);
  await press(page, 'Enter');
  await button(threads, 'Line 5').click();
  await press(page, 'Shift+End');
  await page.keyboard.type('mine');
  await press(page, 'Escape', 'Tab');
  await expect(page.getByRole('textbox', { name: 'Editing file.txt' })).not.toBeFocused();
  await button(page, 'Show changes').click();
  await expect(page.locator('.line-insert')).toHaveCount(2);
  await button(page, 'Show changes').click();

  await tree.propose('Meanwhile', { 'file.txt': numbered(5).replace('line 4', 'theirs') });
  await button(page, 'Save…').click();
  await expectAccessible(page.getByRole('dialog'));
  await button(page, 'Save as a new version').click();
  await expect(page.getByText('You must provide a review comment.')).toBeVisible();
  await page.getByLabel('Review comment').fill('Reworded');
  await button(page, 'Save as a new version').click();
  await expect(page.getByText('1 conflict with what was saved meanwhile.')).toBeVisible();
  await button(page, 'Keep both').click();
  await expectText([page], 'top\nline 1\nline 2\nline 3\nmine\ntheirs\nline 5\n');

  const suggestion = '```suggestion\nsuggested\n```';
  await world.admin.comment(id, suggestion, { file: file(), rightLine: 2 });
  const author = await open(world.author, `/edits/${edit.id}`);
  await button(author, 'Apply').click();
  await expectText([page], 'top\nline 1\nsuggested\nline 3\nmine\ntheirs\nline 5\n');
  await expect(author.getByText('Applied to the text')).toBeVisible();

  await button(page, 'Save…').click();
  await button(page, 'Save as a new version').click();
  await expect(page.getByText(`saved this edit as version 3 of review ${id}.`)).toBeVisible();
});

test('an edit outlives its review, a rename and a refusal', async ({ world, open }) => {
  const { id, depot, file, tree } = await world.newReview();
  const [edit] = (await world.reviewer.post('edits', { path: file(), review: id })).edits;
  const page = await open(world.reviewer, `/edits/${edit.id}`);
  await expectText([page], 'one\nTWO\nthree\n');
  await page.keyboard.type('zero\n');

  await button(page, 'Invite').focus();
  await world.author.call('PATCH', `edits/${edit.id}/files`, { key: file(), path: 'moved.txt' });
  await expect(page.getByRole('textbox', { name: 'Editing moved.txt' })).toBeAttached();
  await expect(button(page, 'Invite')).toBeFocused();
  await press(page, 'Control+s');
  await page.getByLabel('Review comment').fill('Count from zero');

  await tree.push('refs/heads/main');
  await expect(page.getByText(`Review ${id} was committed meanwhile`)).toBeVisible();
  const rules = { name: depot, shared: true, on_submit: { without_review: { rule: 'reject' } } };
  const [{ id: workflow }] = (await world.admin.post('workflows', rules)).workflows;
  const branches = [{ name: 'Main', paths: file('...') }];
  await world.admin.post('projects', { name: depot, members: ['admin'], workflow, branches });
  await page.getByLabel('Submit to main').check();
  await button(page, 'Submit to main').click();
  await expect(page.getByRole('alert').filter({ hasText: 'without a review' })).toBeVisible();

  await page.reload();
  await expectText([page], 'zero\none\nTWO\nthree\n');
  await button(page, 'Save…').click();
  await expect(page.getByLabel('Changelist description')).toHaveValue('Count from zero');
  await page.getByLabel('Shelve and request a review').check();
  await button(page, 'Shelve and request a review').click();
  await expect(page.getByText(/saved this edit as version 1 of review/)).toBeVisible();
});

test('offline typing meets a push, a save and a discard, and survives each', async ({
  world,
  open,
}) => {
  const depot = 'offline';
  const tree = await world.admin.addDepotFor(world.author, depot, {
    'a.ts': 'f = 9;\n',
    'b.ts': 'b\n',
  });
  await tree.push('refs/heads/topic');
  const path = `//${depot}/topic/a.ts`;
  const [{ id }] = (await world.author.post('edits', { path })).edits;
  const author = await open(world.author, `/edits/${id}`);
  const reviewer = await open(world.reviewer, '/livez', LOADED);
  const cut = await cutterOf(reviewer);
  await reviewer.goto(`/edits/${id}`);

  await cut(true);
  await press(reviewer, 'End', 'ArrowLeft', 'Backspace', '4', '2');
  await tree.commit('Meanwhile', { 'a.ts': 'f = 900;\n' });
  await tree.push('refs/heads/topic');
  await world.author.post('edits', { path });
  await expectText([author], 'f = 900;\n');
  await reviewer.reload();
  await cut(false);
  const conflict = '<<<<<<< This edit\nf = 42;\n=======\nf = 900;\n>>>>>>> Saved meanwhile\n';
  await expectText([author, reviewer], conflict);
  await button(author, 'Take theirs').click();
  await press(author, 'Control+z');
  await expectText([author, reviewer], conflict);

  await test.step("someone else's lock and edit are shown", async () => {
    await world.admin.send('POST', lfsPath(depot, 'locks'), { path: 'a.ts' });
    await expect(author.getByText(/has locked this file/)).toBeVisible();
    const [other] = (await world.admin.post('edits', { path: `//${depot}/topic/b.ts` })).edits;
    await world.admin.post(`edits/${other.id}/files`, { path: 'c.ts' });
    await button(author, 'Add a file').click();
    await author.getByLabel('Path').fill('b.ts');
    await press(author, 'Enter');
    const join = author.getByRole('link', { name: 'Join that edit' });
    await expect(join).toHaveAttribute('href', new RegExp(other.id));
    await press(author, 'Escape');
  });

  await button(author, 'Keep ours').click();
  await expectText([author, reviewer], 'f = 42;\n');
  await button(author, 'Discard this edit').click();
  await expectAccessible(author.getByRole('dialog'));
  await button(author, 'Discard').click();
  await button(author, 'Restore').click();
  await expect(reviewer.getByText('Shared as you type')).toBeVisible();

  await cut(true);
  await reviewer.getByText('f = 42;').click();
  await press(reviewer, 'Control+End');
  await reviewer.keyboard.type('// late');
  await reviewer.goto('/files');
  await tree.git('push', 'origin', 'HEAD:main', ':topic');
  await button(author, 'Save…').click();
  await expect(author.getByText(/^Test Reviewer has dropped off/)).toBeVisible();
  await author.getByLabel('Changelist description').fill('The answer');
  await expect(author.getByText(/The branch topic is gone/)).toBeVisible();
  await author.getByLabel('Submit to main').check();
  await button(author, 'Submit to main').click();
  await expect(author.getByText(/submitted this edit/)).toBeVisible();

  await cut(false);
  await reviewer.goto('/edits');
  await expect(author.getByText('Some typing in a.ts came too late')).toBeVisible();
  await button(
    reviewer.getByRole('region', { name: 'Typing that came too late' }),
    'Open as a new edit',
  ).click();
  await expectText([reviewer], 'f = 42;\n// late');
});

test('the editor opens over a file, can fill the window, and leaves the page as it was', async ({
  world,
  open,
}) => {
  const { depot } = await world.newReview();
  const path = `/files/${depot}/main/file.txt`;
  const page = await open(world.author, path);
  const editor = page.getByRole('dialog', { name: 'Editor' });
  await button(page, 'Edit file.txt').click();
  await expect(editor.getByRole('textbox', { name: 'Editing file.txt' })).toBeFocused();
  await page.keyboard.type('zero\n');
  await button(editor, 'Fill the window').click();
  await expect.poll(() => editor.boundingBox()).toEqual({ x: 0, y: 0, ...page.viewportSize() });
  await press(page, 'Escape');
  await expect(page).toHaveURL(path);

  await page.getByRole('button', { name: /edit.* file\.txt/ }).click();
  await expectText([page], 'zero\none\ntwo\nthree\n');
  await page.reload();
  await button(editor, 'Save…').click();
  await page.getByLabel('Changelist description').fill('Count from zero');
  await page.getByLabel('Submit to main').check();
  await button(page, 'Submit to main').click();
  await expect(page).toHaveURL(path);
  await expect(page.getByRole('main').getByText('zero', { exact: true })).toBeVisible();
});
