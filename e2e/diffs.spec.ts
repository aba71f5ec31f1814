import { numbered } from '../server/testing/work-tree.ts';
import { button, commentsIn, expect, LOADED, test, visit } from './fixtures.ts';

const NARROW = { viewport: { width: 390, height: 800 } };

const tree = (page) => page.getByRole('navigation', { name: 'Files' });
const codeIn = (page) => page.locator('[data-row] code');
const cursorIn = (page) => page.locator('[data-row] [data-cursor]');
const fileIn = (page, path: string) => page.locator(`[data-row][data-file="${path}"]`);
const readBox = (page, path: string) => fileIn(page, path).getByLabel('Read', { exact: true });
const option = (page, name: string) => page.getByRole('switch', { name });

/** A page shows a mark before the server has it. */
async function storedReadMarks({ visitor }, review: number) {
  return (await visitor.get(`reviews/${review}/files/readby`)).filesInfo;
}

/** Numbered lines, of which some are replaced. */
function edited(count: number, changes: Record<number, string>) {
  return numbered(count).replace(/line (\d+)/g, (line, number) => changes[number] ?? line);
}

test.describe('diff options', () => {
  test('change the diff, and follow the user to another browser', async ({ world, open }) => {
    const { path } = await world.newReview(
      { 'a.txt': `${numbered(8)}\tlast\n` },
      { 'a.txt': `${numbered(8)}  last\n` },
    );
    const user = await world.admin.addUser('chooser');
    const page = await open(user, path);
    await expect(codeIn(page)).toHaveCount(8);

    await button(page, 'Diff options').click();
    await option(page, 'Side by side').uncheck();
    await expect(codeIn(page)).toHaveCount(5);
    await option(page, 'Show whitespace').check();
    await expect(codeIn(page).first()).toHaveAttribute('data-ending', '¬');
    await option(page, 'Ignore whitespace').check();
    await expect(page.getByText('Only whitespace changed')).toBeVisible();
    await expect(codeIn(page)).toHaveCount(0);
    await option(page, 'Show whole files').check();
    await expect(codeIn(page)).toHaveCount(9);

    await expect
      .poll(async () => (await user.get('preferences')).preferences)
      .toMatchObject({
        view_diffs_side_by_side: false,
        ignore_whitespace: true,
        show_full_context: true,
      });
    const elsewhere = await open(user, path);
    await expect(button(elsewhere, 'Whitespace ignored')).toBeVisible();
    await expect(codeIn(elsewhere)).toHaveCount(9);
  });

  test("hide comments behind markers, and are kept in a visitor's browser", async ({
    world,
    open,
  }) => {
    const { id, path, file } = await world.newReview();
    await world.author.comment(id, 'Hide me', { file: file(), rightLine: 2 });
    const page = await open(world.visitor, path);
    await expect(commentsIn(page)).toHaveCount(1);
    await button(page, 'Diff options').click();
    await option(page, 'Show comments in files').uncheck();
    await expect(button(page, 'Show 1 hidden thread')).toBeVisible();

    await page.reload();
    await expect(button(page, 'Show 1 hidden thread')).toBeVisible();
    await expect(commentsIn(page)).toHaveCount(0);
    await button(page, 'Show 1 hidden thread').click();
    await expect(commentsIn(page)).toContainText('Hide me');
  });
});

test("copying takes one side's code and nothing else", async ({ world, open }) => {
  const { path } = await world.newReview(
    { 'a.txt': 'first\nold\nlast' },
    { 'a.txt': 'first\nnew\u200B\nmore\nlast' },
  );
  const page = await open(world.visitor, path);
  await page.context().grantPermissions(['clipboard-read']);

  async function copy(side: string) {
    const lines = page.locator(`code[data-sides~="${side}"]`);
    const to = await lines.last().boundingBox();
    await page.evaluate(() => document.getSelection().removeAllRanges());
    const sign = await lines.first().locator('> :first-child').boundingBox();
    await page.mouse.move(sign.x + sign.width + 3, sign.y + 10);
    await page.mouse.down();
    await page.mouse.move(to.x + 400, to.y + 10);
    await page.mouse.up();
    await page.keyboard.press('ControlOrMeta+c');
    return page.evaluate(() => navigator.clipboard.readText());
  }

  await expect(codeIn(page)).toHaveCount(7);
  expect(await copy('left')).toBe('first\nold\nlast');
  expect(await copy('right')).toBe('first\nnew\u200B\nmore\nlast');

  await page.keyboard.press('s');
  await expect(codeIn(page)).toHaveCount(5);
  expect(await copy('right')).toBe('first\nnew\u200B\nmore\nlast');
});

test('a read mark holds until its file changes, and then leads to what is new', async ({
  world,
  open,
}) => {
  const review = await world.newReview(undefined, { 'a.txt': 'a1\n', 'b.txt': 'b1\n' });
  const page = await open(world.reviewer, review.path);
  await readBox(page, 'a.txt').check();
  await readBox(page, 'b.txt').check();
  await expect(page.getByText('2 of 2 files read')).toBeVisible();
  await expect(codeIn(page)).toHaveCount(0);
  await expect.poll(() => storedReadMarks(world, review.id)).toHaveLength(2);

  await review.tree.propose('More', { 'b.txt': 'b2\n' });
  await page.reload();
  await expect(page.getByText('1 of 2 files read')).toBeVisible();
  await expect(codeIn(page)).toHaveText(['b2']);

  await page.getByRole('link', { name: 'Since I last looked' }).click();
  await expect(page).toHaveURL(/\/v1,2$/);
  await expect(codeIn(page)).toHaveText([/^Work on/, /^Work on/, '', 'More', 'b1', 'b2']);

  await page.getByRole('slider', { name: 'Compare from' }).press('ArrowLeft');
  await expect(page).toHaveURL(/\/v2$/);
  await page.getByRole('slider', { name: 'Compare to' }).press('ArrowLeft');
  await expect(page).toHaveURL(/\/v1$/);
  await expect(page.getByText('2 of 2 files read')).toBeVisible();

  await page.route('**/files/unread', (route) => route.fulfill({ status: 502, body: '' }));
  await readBox(page, 'a.txt').click();
  await expect(page.getByRole('alert')).toContainText('502');
  await expect(readBox(page, 'a.txt')).toBeChecked();
});

test('closed files are remembered, and links open them at a line or a comment', async ({
  world,
  open,
}) => {
  const { id, path, file } = await world.newReview(
    { 'z.txt': numbered(200) },
    { 'a.txt': numbered(300, 'filler'), 'z.txt': edited(200, { 1: 'changed' }) },
  );
  const comment = await world.author.comment(id, 'Down here', {
    file: file('z.txt'),
    rightLine: 180,
  });
  const anchor = comment.context.md5;
  const page = await open(world.visitor, `${path}#${anchor}`);
  await expect(page.getByText('changed', { exact: true })).toBeInViewport();
  await page
    .locator('[data-gutters="left"][data-number="1"]')
    .first()
    .click({ position: { x: 30, y: 10 } });
  await expect(page).toHaveURL(`${path}#${anchor},ll1`);

  await page.keyboard.press('x');
  await expect(fileIn(page, 'z.txt')).toHaveCount(1);
  await page.goto(`${path}/v1`);
  await expect(page.getByText('filler 1', { exact: true })).toBeVisible();
  for (let file = 0; file < 3; file++) await page.keyboard.press('j');
  await expect(
    fileIn(page, 'z.txt').getByRole('button', { name: 'z.txt', expanded: false }),
  ).toBeVisible();

  await visit(page, `${path}#${anchor},lr90`);
  await expect(cursorIn(page)).toHaveText('line 90');
  await expect(cursorIn(page)).toBeInViewport();

  const other = await open(world.visitor, `${path}#${anchor},c${comment.id}`);
  await expect(commentsIn(other)).toBeInViewport();
});

test('a whole review is done from the keyboard', async ({ world, open }) => {
  const { id, path } = await world.newReview(
    { 'a.txt': numbered(99), 'b.txt': numbered(9) },
    { 'a.txt': edited(99, { 5: 'first', 90: 'second' }), 'b.txt': edited(9, { 2: 'third' }) },
  );
  const page = await open(world.reviewer, path);
  await expect(page.getByText('first', { exact: true })).toBeVisible();
  const { keyboard } = page;

  for (const [key, text] of [
    ['n', 'first'],
    ['n', 'second'],
    ['n', 'third'],
    ['p', 'second'],
    ['Shift+J', 'line 91'],
  ]) {
    await keyboard.press(key);
    await expect(cursorIn(page)).toHaveText(text);
  }
  await keyboard.press('c');
  await expect(page.getByLabel('Write a comment')).toBeFocused();
  await keyboard.type('no jerks?');
  await keyboard.press('Control+Enter');
  await expect
    .poll(async () => (await world.author.get(`reviews/${id}/comments`)).comments)
    .toMatchObject([{ body: 'no jerks?', context: { rightLine: 91 } }]);
  await expect(page.locator('[data-row]:focus')).toContainText('line 91');

  await keyboard.press('r');
  await expect(cursorIn(page)).toContainText('b.txt');
  await keyboard.press('k');
  await expect(cursorIn(page)).toContainText('a.txt');
  await keyboard.press('j');
  await keyboard.press('r');
  await expect(page.getByText('2 of 2 files read')).toBeVisible();
  await expect.poll(() => storedReadMarks(world, id)).toHaveLength(2);
  await keyboard.press('a');
  await expect(button(page, 'Finish review')).toBeFocused();
  await keyboard.press('Enter');
  await expect(page.getByLabel('Summary')).toBeFocused();
  await page.getByRole('radio', { name: 'Comment' }).press('ArrowDown');
  await keyboard.press('Enter');
  await expect(page.getByRole('img', { name: 'Voted up' })).toBeVisible();
  await expect(page.getByRole('dialog')).toBeHidden();

  await keyboard.press('?');
  await expect(page.getByRole('dialog')).toContainText('Next change');
  await option(page, 'Use single-key shortcuts').uncheck();
  await page.reload();
  await expect(page.getByText('2 of 2 files read')).toBeVisible();
  await keyboard.press('/');
  await button(page, 'Diff options').click();
  await button(page, 'Keyboard shortcuts').click();
  await expect(option(page, 'Use single-key shortcuts')).not.toBeChecked();
  await expect(page.getByPlaceholder('Search the diff')).toHaveCount(0);
});

test('3,000 files and 100,000 lines are searched, filtered and scrolled with few nodes', async ({
  world,
  open,
}) => {
  const files = Array.from({ length: 3000 }, (_, n) => [
    `src/d${10 + Math.floor(n / 100)}/f${1000 + n}.js`,
    numbered(34, `file${1000 + n}`),
  ]);
  const { path } = await world.newReview(undefined, Object.fromEntries(files));
  const page = await open(world.visitor, path);
  const nodes = () => page.locator('*').count();
  await expect(page.getByText('file1000 1', { exact: true })).toBeVisible();
  expect(await nodes()).toBeLessThan(5000);

  await page.keyboard.press('/');
  await page.getByPlaceholder('Search the diff').fill('FILE3999 3');
  await expect(page.getByText('1 of 6', { exact: true })).toBeVisible();
  await page.keyboard.press('Shift+Enter');
  await expect(cursorIn(page)).toHaveText('file3999 34');
  await expect(cursorIn(page)).toBeInViewport();
  await page.keyboard.press('Escape');

  await page.getByLabel('Filter files').fill('f2500');
  await expect(tree(page).getByRole('button')).toHaveText(['src/d25', 'f2500.js+34']);
  await page.keyboard.press('Enter');
  await expect(page.getByText('file2500 1', { exact: true })).toBeInViewport();
  await page.keyboard.press('w');
  await expect(button(page, 'Whitespace ignored')).toBeVisible();
  await expect(page.getByText('file2500 1', { exact: true })).toBeInViewport();
  await page.mouse.move(700, 400);
  await page.mouse.wheel(0, 5000);
  await expect(fileIn(page, 'src/d25/f2500.js')).toHaveCount(0);
  await expect(codeIn(page).first()).toBeVisible();
  expect(await nodes()).toBeLessThan(5000);

  await page.getByLabel('Filter files').clear();
  const last = tree(page).getByRole('button', { name: 'f3999.js' });
  await expect(async () => {
    await tree(page)
      .locator('[data-virtuoso-scroller]')
      .evaluate((list) => list.scrollTo(0, 1e6));
    expect(await last.count()).toBe(1);
  }).toPass();
  await last.click();
  await expect(page.getByText('file3999 1', { exact: true })).toBeInViewport();
  expect(await nodes()).toBeLessThan(5000);
});

/** The list corrects the scroll position for some frames after it has measured new rows. */
function untilStill(page) {
  return page.evaluate(async () => {
    for (let [still, last] = [0, scrollY]; still < 20; last = scrollY) {
      await new Promise(requestAnimationFrame);
      still = scrollY === last ? still + 1 : 0;
    }
  });
}

test('files that load above the reader move nothing, and one that fails can be retried', async ({
  world,
  open,
}) => {
  const files = Array.from({ length: 60 }, (_, n) => [`f${10 + n}`, numbered(20, `file${10 + n}`)]);
  const { id, path } = await world.newReview(undefined, Object.fromEntries(files));
  const listed = (await world.visitor.get(`reviews/${id}/files`)).files;
  const page = await open(world.visitor, `${path}#${listed[40].anchor}`, LOADED);
  await expect(page.getByText('file50 1', { exact: true })).toBeInViewport();

  await page.mouse.move(700, 400);
  await expect(page.locator('[data-kind="unloaded"]')).toHaveCount(0);
  await untilStill(page);
  for (const number of [50, 49, 48, 47]) {
    const line = page.getByText(`file${number} 1`, { exact: true });
    const { y } = await line.boundingBox();
    await page.mouse.wheel(0, -440);
    await expect(page.getByText(`file${number - 2} 20`, { exact: true })).toBeVisible();
    await expect(page.locator('[data-kind="unloaded"]')).toHaveCount(0);
    await untilStill(page);
    expect((await line.boundingBox()).y).toBe(y + 440);
  }

  const isLast = (url) => url.searchParams.get('right') === listed[59].digest;
  await page.route(isLast, (route) => route.fulfill({ status: 502, body: '' }), { times: 1 });
  await page.goto(`${path}#${listed[59].anchor}`);
  await expect(page.getByText('file68 20', { exact: true })).toBeVisible();
  await button(page, 'Retry').click();
  await expect(page.getByText('file69 1', { exact: true })).toBeVisible();
});

test('a narrow screen has one column, and the tree in a drawer', async ({ world, open }) => {
  const { id, path, file } = await world.newReview(undefined, {
    'file.txt': numbered(200),
    'deep/er/last.txt': 'the end\n',
  });
  await world.author.comment(id, 'Counted', { file: file('deep/er/last.txt') });
  const page = await open(world.reviewer, path, NARROW);
  await expect(codeIn(page).nth(1)).toHaveText('two');

  await page.getByTitle('Open the file tree').click();
  await button(tree(page), 'deep/er').click();
  await expect(tree(page).getByRole('button')).toHaveText([
    'Commit message',
    'file.txt+200−3',
    'deep/er',
  ]);
  await button(tree(page), 'deep/er').click();
  await tree(page).getByRole('button', { name: 'last.txt Comments 1 +1' }).click();
  await expect(page.getByText('the end')).toBeInViewport();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
});

test('a block that moved to another file links its two ends', async ({ world, open }) => {
  const block = numbered(3, 'a statement that moves');
  const { path } = await world.newReview(
    { 'a.txt': block + numbered(9), 'b.txt': numbered(9) },
    { 'a.txt': numbered(9), 'b.txt': numbered(9) + block },
  );
  const page = await open(world.visitor, path);
  await expect(page.locator('[data-origin="moved"]')).toHaveCount(6);
  await page.getByRole('link', { name: 'Moved to b.txt:10' }).click();
  await expect(cursorIn(page)).toContainText('Moved from a.txt:1');
});

test('a move is marked past the first 100 files, and attributes fold a file', async ({
  world,
  open,
}) => {
  const block = numbered(3, 'a statement that moves');
  const fillers = Array.from({ length: 105 }, (_, n) => [`m${100 + n}.txt`, `filler ${n}\n`]);
  const { path } = await world.newReview(
    {
      '.gitattributes': '*.out linguist-generated\n',
      'a.txt': block + numbered(9),
      'z.txt': numbered(9),
    },
    {
      'a.out': 'made\n',
      'a.txt': numbered(9),
      ...Object.fromEntries(fillers),
      'z.txt': numbered(9) + block,
    },
  );
  const page = await open(world.visitor, path);
  await expect(page.getByText('This file is generated')).toBeVisible();
  await page.getByLabel('Filter files').fill('z.txt');
  await expect(tree(page).getByRole('button')).toHaveText([/^z\.txt/]);
  await page.keyboard.press('Enter');
  await page.getByRole('link', { name: 'Moved from a.txt:1' }).click();
  await expect(cursorIn(page)).toContainText('Moved to z.txt:10');

  await visit(page, '/reviews');
  await expect(page.getByRole('link', { name: /^Opened/ })).toBeVisible();
  await page.keyboard.press('?');
  await expect(page.getByRole('region', { name: 'On this page' })).toContainText('Ctrl+K');
});

test('a rebase that undoes what the branch did is shown, and its file is unread', async ({
  world,
  open,
}) => {
  const mine = { 'a.txt': edited(20, { 5: 'mine' }), 'b.txt': edited(20, { 5: 'mine' }) };
  const review = await world.newReview({ 'a.txt': numbered(20), 'b.txt': numbered(20) }, mine);
  const read = { version: 1, path: review.file('a.txt') };
  await world.reviewer.post(`reviews/${review.id}/files/read`, read);
  const theirs = `${edited(20, { 5: 'theirs' })}their new line\n`;
  await review.tree.git('reset', '--hard', 'HEAD^');
  await review.tree.commit('Meanwhile', { 'a.txt': theirs, 'b.txt': theirs });
  await review.tree.push('refs/heads/main');
  await review.tree.commit('Again', { ...mine, 'b.txt': edited(20, { 5: 'both' }) });
  await review.tree.push(`refs/reviews/${review.id}`);

  const page = await open(world.reviewer, review.path);
  await page.getByRole('link', { name: 'Since I last looked' }).click();
  await expect(page.getByText('so the file is compared with its new base')).toBeVisible();
  await expect(page.getByText('their new line')).toHaveCount(2);
  await expect(page.getByRole('checkbox', { name: 'Read', checked: true })).toHaveCount(0);

  const undone = page.locator('[data-row][data-file="b.txt"]', { hasText: 'their new line' });
  await expect(undone).toContainText('The branch added this');
  await undone.getByRole('button').click();
  await page.keyboard.type('Keep this');
  await page.keyboard.press('Control+Enter');
  await expect(undone.getByRole('article')).toContainText('Keep this');
});

test('between versions, what a rebase brought in is folded and labelled', async ({
  world,
  open,
}) => {
  const review = await world.newReview(
    { 'a.txt': numbered(60) },
    { 'a.txt': edited(60, { 5: 'mine' }) },
  );
  const other = await world.admin.clone(review.depot);
  await other.commit('Meanwhile', { 'a.txt': edited(60, { 40: 'theirs' }) });
  await other.git('push');
  await review.tree.git('pull', '--rebase');
  await review.tree.amend('Again', { 'a.txt': edited(60, { 5: 'better', 40: 'theirs' }) });
  await review.tree.push(`refs/reviews/${review.id}`);

  const page = await open(world.visitor, `${review.path}/v1,2`, LOADED);
  await expect(page.getByText('better')).toBeVisible();
  await expect(page.getByText('theirs')).toHaveCount(0);
  await page.getByRole('button', { name: '2 of them changed by the rebase' }).click();
  await expect(page.locator('[data-origin="rebased"]')).toHaveText([
    'From the rebaseline 40',
    'theirs',
  ]);
});

test('a fold names its function and opens in steps, and dragging chooses a range', async ({
  world,
  open,
}) => {
  const source = (last: string) => `function count() {\n${numbered(60, '  step')}  ${last}\n}\n`;
  const { id, path } = await world.newReview(
    { 'a.txt': source('old') },
    { 'a.txt': source('new') },
  );
  const page = await open(world.reviewer, path);
  const fold = page.locator('[data-kind="fold"]');
  await expect(fold).toContainText('function count()');
  await button(fold, 'Show 20 more lines above').click();
  await expect(fold).toContainText('Show 38 unchanged lines');

  await button(page, 'Comment on line 59').dragTo(button(page, 'Comment on added line 62'));
  await page.getByLabel('Write a comment').fill('These four');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(commentsIn(page).getByRole('link')).toBeVisible();
  const { comments } = await world.author.get(`reviews/${id}/comments`);
  expect(comments).toMatchObject([{ context: { startLine: 59, rightLine: 62 } }]);
});
