import { numbered } from '../server/testing/work-tree.ts';
import { button, expect, pick, test, visit } from './fixtures.ts';

const LAPTOP = { viewport: { width: 1366, height: 680 } };

test('a review is clear at a glance, and tells its author the next step', async ({
  world,
  open,
}) => {
  const { admin, author, reviewer } = world;
  const tree = await admin.addDepotFor(author, 'glance', { 'a.txt': numbered(200) });
  const title = `Count ${'further and '.repeat(9)}further`;
  const description = `${title}\n\n${numbered(12, '- Reason')}`;
  const id = await tree.propose(description, {
    'a.txt': numbered(200).replace('line 50\n', numbered(150, 'new')),
  });
  const page = await open(author, `/reviews/${id}`, LAPTOP);
  const overview = page.getByRole('region', { name: 'Overview' });
  const checklist = page.getByRole('list', { name: 'Requirements' });

  await test.step('code starts near the top, and the description ends with a whole line', async () => {
    expect((await page.locator('[data-gutters]').first().boundingBox()).y).toBeLessThan(200);
    await expect(overview.getByText('Reason 3')).toBeInViewport({ ratio: 1 });
    await expect(overview.getByText('Reason 4')).not.toBeInViewport();
    await button(overview, 'Show more').click();
    await expect(overview.getByText('Reason 12')).toBeInViewport({ ratio: 1 });
    await button(overview, 'Show less').click();
  });

  await test.step('the file tree is one click away, and on a phone so is the overview', async () => {
    const toggle = overview.getByRole('button', { name: /^Overview/ });
    await toggle.click();
    expect((await page.getByLabel('Filter files').boundingBox()).y).toBeLessThan(240);
    await page.reload();
    await page.setViewportSize({ width: 390, height: 800 });
    await expect(checklist).toBeHidden();
    expect((await page.locator('[data-gutters]').first().boundingBox()).y).toBeLessThan(300);
    await toggle.click();
    await expect(checklist).toBeInViewport();
    await page.setViewportSize(LAPTOP.viewport);
  });

  await test.step('one bar keeps the title, the version and the main action', async () => {
    await page.mouse.wheel(0, 1500);
    await expect(overview).not.toBeInViewport();
    await expect(page.getByRole('heading', { level: 1 })).toBeInViewport();
    await expect(button(page, 'Version 1')).toBeInViewport();
    await expect(page.getByRole('navigation', { name: 'Files' })).toBeInViewport({ ratio: 0.9 });
    await button(page, 'Add reviewers').click();
    await pick(page.getByRole('dialog'), 'Add reviewers', 'reviewer');
    await button(page.getByRole('dialog'), 'Save').click();
    await expect(button(page, 'Commit when ready')).toBeInViewport();
  });

  await test.step('the timeline grows as things happen, and the checklist has their remedy', async () => {
    await page.getByRole('link', { name: 'Timeline' }).click();
    const entries = page.getByRole('list', { name: 'Timeline' }).locator('> li');
    await expect(entries).toHaveCount(2);
    await reviewer.comment(id, 'Why so **many**?');
    await reviewer.post(`reviews/${id}/vote`, { vote: 'down', version: 1 });
    await reviewer.move(id, 'needsRevision');
    await expect(button(page, 'Request another look')).toBeVisible();
    await button(checklist, 'It is revised').click();
    await expect(checklist).not.toContainText('revision');
    await tree.amend(description, { 'a.txt': 'short\n' });
    await tree.push(`refs/reviews/${id}`);
    await expect(entries).toHaveText([
      /^Version 1 · Pushed by Test Author · [\da-f]{10}/,
      /^Test Author edited the reviewers/,
      /^Test Reviewer · Comment.*Why so many\?/,
      /^Test Reviewer voted down version 1/,
      /^Test Reviewer requested revisions/,
      /^Test Author requested further review/,
      /^Version 2 · Pushed by Test Author · \w+ · Show what changed/,
    ]);
  });

  await test.step('a group hides only the members who were not asked and do not object', async () => {
    const [quiet, against] = [await admin.addUser('quiet'), await admin.addUser('against')];
    await admin.post('groups', { name: 'glancers', users: ['reviewer', 'quiet', 'against'] });
    const participants = [{ id: 'swarm-group-glancers', required: false }];
    await author.post(`reviews/${id}/participants`, { participants });
    await quiet.post(`reviews/${id}/vote`, { vote: 'up', version: 2 });
    await against.post(`reviews/${id}/vote`, { vote: 'down', version: 2 });
    const rows = page.getByRole('region', { name: 'Reviewers' }).getByRole('listitem');
    await expect(rows).toHaveText([/Test Reviewer/, /glancers/, /Test Against/]);
  });
});

test('what a colleague does moves neither the tabs nor what the mouse is on', async ({
  world,
  open,
}) => {
  const { admin, author, reviewer } = world;
  const { id, depot, path, tree } = await world.newReview();
  await admin.call('PUT', `depots/${depot}/rules`, { rules: [{ branch: 'main', approvals: 2 }] });
  const page = await open(reviewer, path, LAPTOP);
  const checklist = page.getByRole('list', { name: 'Requirements' });
  const watched = [
    button(page, 'Vote up'),
    button(page, 'Version 1'),
    page.getByRole('link', { name: 'Timeline' }),
    page.getByText('TWO', { exact: true }),
  ];
  const places = () => Promise.all(watched.map((one) => one.boundingBox()));
  await button(page, 'Vote up').hover();
  const before = await places();

  await open(author, path);
  await expect(page.getByRole('region', { name: 'Also here' }).getByRole('button')).toBeVisible();
  const run = { test: 'unit', status: 'fail', startTime: 1, completedTime: 2, version: 1 };
  await admin.post(`reviews/${id}/testruns`, run);
  await admin.vote(id, 'down');
  await expect(checklist).toContainText('objection');
  expect(await places()).toEqual(before);
  await admin.vote(id, 'clear');
  await expect(checklist).not.toContainText('objection');
  expect(await places()).toEqual(before);

  await page.keyboard.press('v');
  await expect(page.getByRole('dialog')).toContainText('will still need one more approval');

  await tree.amend('Longer', { 'file.txt': numbered(50) });
  await tree.push(`refs/reviews/${id}`);
  await visit(page, `${path}/v1`);
  await expect(page.getByRole('img', { name: 'Tests fail' })).toBeVisible();
  await expect(page.getByRole('region', { name: 'Overview' })).toContainText('+1−1');
});
