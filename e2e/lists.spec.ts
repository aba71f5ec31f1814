import {
  button,
  chooseFrom,
  expect,
  LOADED,
  pick as pickPrincipal,
  test,
  visit,
} from './fixtures.ts';

test('the reviews list and its counters change live', async ({ world, open }) => {
  const page = await open(world.visitor, '/reviews');
  const closed = (await world.visitor.get('reviews?tab=closed')).totalCount;
  await expect(page.getByRole('link', { name: `Closed ${closed}` })).toBeVisible();

  const { id, depot } = await world.newReview();
  const row = page.getByRole('row', { name: `Work on ${depot} ` });
  await world.reviewer.post(`reviews/${id}/vote`, { vote: 'up' });
  await expect(row.getByRole('img', { name: '1 up vote' })).toBeVisible();

  await world.reviewer.move(id, 'approved:commit');
  await expect(row).toHaveCount(0);
  await page.getByRole('link', { name: `Closed ${closed + 1}` }).click();
  await expect(row.getByRole('img', { name: 'Committed' })).toBeVisible();
});

/** Reviews of the commits "Item 1." and so on, on the branch `many` of a depot of their own. */
async function manyReviews(world, count: number) {
  const { depot, tree } = await world.newReview();
  for (let n = 1; n <= count; n++) await tree.git('commit', '--allow-empty', '-m', `Item ${n}.`);
  await tree.push('refs/heads/many');
  const { changes } = await world.visitor.get(`changes?path=${depot}/many&max=${count}`);
  const ids = [];
  for (const { id } of changes.reverse()) {
    ids.push((await world.author.post('reviews', { change: id })).reviews[0].id);
  }
  return { depot, ids };
}

const rowsOf = (page) => page.locator('tbody tr');
const link = (page, name: string) => page.getByRole('link', { name, exact: true });

async function pick(page, field: string, text: string) {
  await page.getByRole('combobox', { name: field, exact: true }).fill(text);
  await page.getByRole('option', { name: text, exact: true }).click();
}

test('filters are in the address, and rows and counters follow them live', async ({
  world,
  open,
}) => {
  const { id, depot, tree } = await world.newReview();
  const page = await open(world.reviewer, '/reviews');
  await pick(page, 'Depot', depot);
  await pick(page, 'Branch', 'main');
  await expect(rowsOf(page)).toHaveText([/Work on/]);

  await button(page, 'All users').click();
  await page.getByRole('option', { name: 'I participate' }).click();
  await expect(page.getByText('No opened reviews match your filters.')).toBeVisible();
  await expect(link(page, 'Opened 0')).toBeVisible();
  await world.reviewer.comment(id, 'Joining');
  await expect(rowsOf(page)).toHaveCount(1);
  await expect(link(page, 'Opened 1')).toBeVisible();

  await button(page, 'Needs Review').click();
  await expect(page).toHaveURL(
    `/reviews?depot=${depot}&branch=main&participants=reviewer&state=needsReview`,
  );
  await world.reviewer.move(id, 'rejected');
  await expect(rowsOf(page)).toHaveCount(0);
  await link(page, 'Closed 1').click();
  await expect(page).toHaveURL(/#closed$/);
  await page.reload();
  await expect(rowsOf(page)).toHaveCount(1);

  await button(page, 'I participate').click();
  await page.getByLabel('Find a user').fill('Test Auth');
  await expect(page.getByRole('option', { name: 'Authored by author' })).toBeVisible();
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(/state=needsReview&author=author#closed$/);

  await tree.git('reset', '--hard', 'origin/main');
  await tree.propose('Match a.c (really)', { 'b.txt': 'b\n' });
  await link(page, 'Opened 1').click();
  await expect(rowsOf(page)).toHaveText([/Match a.c/]);
  await page.getByRole('searchbox').fill('A.C (real');
  await expect(page).toHaveURL(/keywords=A.C/);
  await expect(rowsOf(page)).toHaveText([/Match a.c/]);
  await page.getByRole('searchbox').fill('M.tch');
  await button(page, 'Clear filters').click();
  await expect(page).toHaveURL('/reviews#opened');
  await expect(page.getByRole('searchbox')).toHaveValue('');
});

test('rows are live, and are searched, saved, walked through and changed together', async ({
  world,
  open,
}) => {
  const { id, depot, path, tree } = await world.newReview();
  await tree.git('reset', '--hard', 'origin/main');
  for (const name of ['Lower', 'Upper']) await tree.commit(name, { [`src/${name}.ts`]: 'x\n' });
  const { review: lower } = await tree.push('refs/for/main', '-o', 'stack');
  const page = await open(world.reviewer, `/reviews?depot=${depot}`);
  await expect(rowsOf(page)).toHaveText([/2 reviews of a stack/, /Lower/, /Upper/, /Work on/]);

  const row = rowsOf(page).last();
  const box = await row.boundingBox();
  const author = await open(world.author, path);
  await expect(row.getByRole('img', { name: /Here now: Test Author/i })).toBeVisible();
  await world.admin.comment(id, 'Why?');
  await expect(row.getByRole('img', { name: '1 unresolved thread' })).toBeVisible();
  await expect(row.getByRole('img', { name: /^Reviewers/ })).toBeVisible();
  expect(await row.boundingBox()).toEqual(box);
  await link(author, 'Home').click();
  await expect(row.getByRole('img', { name: /Here now/ })).toHaveCount(0);
  await expect(author.getByRole('row', { name: `Work on ${depot} ` })).toContainText('+1 −1');

  await page.keyboard.press('/');
  await page.keyboard.type('pth:src\n');
  await expect(page.getByRole('alert')).toContainText('There is no operator pth:');
  await page.getByRole('searchbox').fill('path:src is:draft');
  await expect(page.getByText('No opened reviews match your filters.')).toBeVisible();
  await button(page, 'Save this view').click();
  await page.getByLabel('Name').fill('Drafts in src');
  await button(page, 'Save').click();
  await expect(link(page, 'Drafts in src 0')).toBeVisible();
  await page.goBack();
  await page.goBack();
  await world.author.call('PUT', `reviews/${lower}/draft`, { draft: true });
  await expect(link(page, 'Drafts in src 1')).toBeVisible();

  await expect(rowsOf(page)).toHaveCount(4);
  await page.getByRole('searchbox').blur();
  for (const key of 'jjjxkx') await page.keyboard.press(key);
  await expect(link(page, 'Upper')).toBeFocused();
  await world.admin.call('PUT', `reviews/${id}/author`, { author: 'reviewer' });
  await chooseFrom(page, 'Actions', 'Add reviewers');
  await pickPrincipal(page.getByRole('dialog'), 'Reviewers', 'author');
  await pickPrincipal(page.getByRole('dialog'), 'Reviewers', 'admin');
  await button(page, 'Add reviewers').click();
  await expect(page.getByText('1 of 2 done, 1 refused.')).toBeVisible();
  await expect(page.getByRole('list', { name: 'Refused' })).toHaveText(/Upper.*someone else's/);
  await button(page, 'Ok').click();
  await expect(page.getByText('1 selected')).toBeVisible();

  await button(page, 'Select all 3').click();
  await chooseFrom(page, 'Actions', 'Add labels');
  await page.getByRole('dialog').getByRole('combobox').fill('later');
  await button(page, 'Add labels').click();
  await expect(link(page, 'later')).toHaveCount(3);

  // Whatever arrives, a row that is ticked, focused or pointed at stays, here and at home.
  async function arrive(title: string) {
    await tree.git('reset', '--hard', 'origin/main');
    return tree.propose(title, { [title]: 'x\n' });
  }
  await row.getByRole('checkbox').check();
  await page.getByRole('searchbox').click();
  const ticked = await row.boundingBox();
  await arrive('Second');
  await expect(button(page, '1 new')).toBeVisible();
  expect(await row.boundingBox()).toEqual(ticked);
  await button(page, '1 new').click();
  await link(page, 'Second').focus();
  await button(page, 'Clear the selection').dispatchEvent('click');
  const third = await arrive('Third');
  await expect(button(page, '1 new')).toBeVisible();
  await page.getByRole('searchbox').fill((await tree.git('rev-parse', 'HEAD')).slice(0, 10));
  await expect(rowsOf(page)).toHaveText([/Third/]);
  await world.admin.post(`reviews/${third}/vote`, { vote: 'up' });
  await expect(rowsOf(page).getByRole('img', { name: '1 up vote' })).toBeVisible();

  const own = (title: string) => author.getByRole('row', { name: title });
  await own('Second').hover();
  const pointed = await own('Second').boundingBox();
  await world.author.move(third, 'archived');
  await expect(own('Third')).toHaveAttribute('data-faded');
  await arrive('Fourth');
  await expect(button(author, '1 new').first()).toBeVisible();
  await world.author.post('views', {
    name: `In ${depot}`,
    search: `depot=${depot}`,
    tab: 'opened',
  });
  await expect(author.getByRole('link', { name: `In ${depot} ` })).toBeVisible();
  expect(await own('Second').boundingBox()).toEqual(pointed);
  await author.evaluate(() => scrollTo(0, 0));
  await author.mouse.move(0, 0);
  await expect(own('Third')).toHaveCount(0);
  await expect(own('Fourth')).toBeVisible();
});

test('Back undoes the project filter, which a later visit remembers', async ({ world, open }) => {
  await world.admin.post('projects', { name: 'Recalled', members: ['author'] });
  const page = await open(world.author, '/reviews');
  const filter = page.getByRole('combobox', { name: /project/i });
  await filter.fill('Recalled');
  await page.getByRole('option', { name: 'Recalled' }).click();
  await link(page, 'Home').click();
  await expect(page.getByRole('heading', { name: 'What needs you' })).toBeVisible();
  await link(page, 'Reviews').click();
  await expect(page).toHaveURL('/reviews?project=recalled');
  await page.evaluate(() => history.go(-3));
  await expect(filter).toHaveValue('');
  await expect(page).toHaveURL('/reviews');
});

test('a list being read keeps its order, and Back returns to the place', async ({
  world,
  open,
}) => {
  test.slow();
  const { depot, ids } = await manyReviews(world, 60);
  await world.reviewer.move(ids[59], 'rejected');
  const page = await open(world.visitor, `/reviews?depot=${depot}&branch=many`);
  await page.getByRole('radiogroup', { name: 'Sort by' }).getByText('Updated').click();
  await expect(page).toHaveURL(/resultOrder=updated/);
  // The address changes first. The rows in the old order are gone only once this shows.
  await expect(page.getByRole('radio', { name: 'Updated' })).toBeChecked();
  await link(page, 'Item 10.').scrollIntoViewIfNeeded();
  const oldest = link(page, 'Item 1.');
  await oldest.scrollIntoViewIfNeeded();
  const { y } = await oldest.boundingBox();

  await world.reviewer.move(ids[2], 'rejected');
  // Times are in seconds, and of two equal ones the newer review sorts first.
  await expect(async () => {
    await world.reviewer.comment(ids[0], 'Bump');
    const { reviews } = await world.visitor.get('reviews?tab=opened&resultOrder=updated&max=1');
    expect(reviews[0].id).toBe(ids[0]);
  }).toPass();
  await expect(
    rowsOf(page)
      .last()
      .getByRole('img', { name: /comment/ }),
  ).toBeVisible();
  await expect(page.getByRole('img', { name: 'Rejected' })).toBeVisible();
  await world.reviewer.move(ids[59], 'needsReview');
  await expect(button(page, '1 new')).toBeVisible();
  expect((await oldest.boundingBox()).y).toBe(y);

  await oldest.click();
  await expect(page.getByRole('heading', { name: /Item 1\./ })).toBeVisible();
  await page.goBack();
  await expect.poll(async () => (await oldest.boundingBox())?.y).toBe(y);

  await button(page, '1 new').click();
  await expect(rowsOf(page).first()).toContainText('Item 60.');
  await expect(rowsOf(page).nth(1)).toContainText('Item 1.');
  await expect(link(page, 'Item 3.')).toHaveCount(0);
});

test('the changes list narrows to a path, a user, a range and a status', async ({
  world,
  open,
}) => {
  const { id, depot, tree } = await world.newReview();
  const odd = 'src/[id] #1 %2F.txt';
  await tree.commit('Odd name', { [odd]: 'x\n' });
  for (let n = 1; n <= 50; n++) await tree.git('commit', '--allow-empty', '-m', `Step ${n}`);
  await tree.push('refs/heads/fix/a');

  const page = await open(world.visitor, '/');
  await link(page, 'Changes').click();
  await pick(page, 'Depot', depot);
  await pick(page, 'Branch', 'fix/a');
  await expect(page).toHaveURL(`/changes/${depot}/fix/a`);
  await expect(rowsOf(page)).toHaveCount(50);
  await button(page.getByRole('main'), 'More').click();
  await expect(rowsOf(page)).toHaveCount(53);
  await expect(button(page.getByRole('main'), 'More')).toHaveCount(0);
  await link(page, 'Odd name').click();
  await expect(button(page, 'Request review')).toBeVisible();
  await page.goBack();
  await expect(link(page, 'Odd name')).toBeInViewport();

  async function enter(field: string, text: string) {
    await page.getByRole('textbox', { name: field }).fill(text);
    await page.keyboard.press('Enter');
  }
  await enter('File or folder', odd);
  await expect(rowsOf(page)).toHaveCount(1);
  await page.reload();
  await expect(rowsOf(page)).toHaveText([/Odd name/]);
  await enter('Range', '@1,');
  await expect(page.getByText('Range Syntax Error')).toBeVisible();
  await expect(page.getByLabel('Range')).toHaveAttribute('aria-invalid', 'true');
  await enter('Range', '@1,@now');
  await expect(rowsOf(page)).toHaveCount(1);
  await enter('User', 'reviewer');
  await expect(page.getByText('No matching changes.')).toBeVisible();
  await button(page, 'Clear filters').click();
  await page.getByText('Shelved').click();
  await expect(page.getByText('No shelved changes.')).toBeVisible();

  await visit(page, `/changes/${depot}/main/file.txt?status=pending`);
  await link(page, `Review ${id}`).click();
  await expect(page).toHaveURL(`/reviews/${id}`);
});

test('two branches are compared, and the review requested there follows its branch', async ({
  world,
  open,
}) => {
  const { depot, tree } = await world.newReview();
  await tree.push('refs/heads/fix/a');
  const page = await open(world.author, `/changes/${depot}`);
  await link(page, 'Compare').click();
  await pick(page, 'Compare with', 'fix/a');
  await expect(rowsOf(page)).toHaveText([/Work on/]);
  await expect(page.locator('[data-kind="add"]')).toHaveText(['TWO']);

  await button(page, 'Request review').click();
  await expect(page).toHaveURL(/\/reviews\/\d+$/);
  await tree.commit('More', { 'b.txt': 'b\n' });
  const { review } = await tree.push('refs/heads/fix/a');
  await expect(page).toHaveURL(new RegExp(`/reviews/${review}`));
  await page.goBack();
  await expect(link(page, `Review ${review}`)).toBeVisible();
  await expect(rowsOf(page)).toHaveCount(2);

  await button(page, 'Swap sides').click();
  await expect(page.getByText('fix/a has everything that is in main.')).toBeVisible();
});

test('activity loads older pages, and holds new items back while it is being read', async ({
  world,
  open,
}) => {
  const { id } = await world.newReview();
  for (let n = 1; n <= 70; n++) await world.reviewer.comment(id, `Remark number ${n}.`);
  const page = await open(world.visitor, '/');
  await page.getByText('Remark number 21.').scrollIntoViewIfNeeded();
  const oldest = page.getByText('Remark number 1.');
  await oldest.scrollIntoViewIfNeeded();
  const { y } = await oldest.boundingBox();

  await world.reviewer.comment(id, 'The latest');
  await expect(button(page, '1 new')).toBeVisible();
  await expect(link(page, '71 comments').last()).toBeVisible();
  expect((await oldest.boundingBox()).y).toBe(y);
  await button(page, '1 new').click();
  await expect(page.getByText('The latest')).toBeInViewport();
});

test('Back shows nothing of what the viewer has lost meanwhile', async ({ world, open }) => {
  const tree = await world.admin.addDepotFor(world.author, 'lost');
  const branches = [{ name: 'Main', paths: '//lost/main/...' }];
  const members = ['author', 'reviewer'];
  await world.admin.post('projects', { name: 'Lost', private: true, members, branches });
  const id = await tree.propose('Lost from sight', { 'file.txt': 'hush\n' });
  const page = await open(world.reviewer, '/reviews', LOADED);
  await page.getByRole('link', { name: 'Lost from sight' }).click();
  const heading = page.getByRole('heading', { name: /Lost from sight/ });
  await expect(heading).toBeVisible();

  await world.admin.call('PATCH', 'projects/lost', { members: ['author'] });
  await expect(page.getByText(`There is no review ${id}.`)).toBeVisible();
  // With no answer from the server, only a cache could draw the row.
  const asked = page.waitForRequest('**/api/v11/reviews?*');
  await page.route('**/api/v11/reviews?*', () => undefined);
  await page.goBack();
  await asked;
  await expect(page.getByRole('link', { name: /^Closed/ })).toBeVisible();
  await expect(page.getByText('Lost from sight')).toHaveCount(0);

  // Playwright turns the browser's own cache off, so its events are sent by hand.
  const reloaded = page.waitForEvent('load');
  await page.evaluate(() =>
    dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true })),
  );
  await reloaded;
});
