import { addAgent, connectMcp } from '../server/testing/agent.ts';
import { startListener } from '../server/testing/services/listener.ts';
import { numbered } from '../server/testing/work-tree.ts';
import { expectAccessible } from './axe.ts';
import { button, expect, test, visit } from './fixtures.ts';

const runner = {};
test.beforeAll(async ({ world }) => {
  Object.assign(runner, await startListener());
  await world.allow('127.0.0.1');
});
test.afterAll(({ world }) => world.allow('*').finally(runner.close));

test('an agent is woken by a thread, and fixes it beside a person while a third looks on', async ({
  world,
  open,
}) => {
  const { admin, author, reviewer } = world;
  const depot = 'paired';
  const tree = await admin.addDepotFor(author, depot, {
    'src/a.txt': numbered(200),
    'src/b.txt': 'bee\n',
  });
  const tests = { enabled: true, url: `${runner.url}/?update={update}&findings={findings}` };
  const branches = [{ name: 'Main', paths: `//${depot}/main/...` }];
  await admin.post('projects', { name: depot, members: ['author'], branches, tests });
  const review = await tree.propose('Shout', {
    'src/a.txt': numbered(200).replace('line 150', 'LOUD'),
  });
  const agent = await connectMcp(await addAgent(admin, 'fixer', 'Fixer'));
  const { cursor } = await agent.use('get_review', { review });

  const waiting = agent.use('wait_for_event', { review, after: cursor });
  const { id: thread } = await reviewer.comment(review, 'Too loud', {
    file: 'src/a.txt',
    rightLine: 150,
  });
  const woken = await waiting;
  expect(woken.events).toMatchObject([{ comment: { body: { untrusted: 'Too loud' }, line: 150 } }]);

  const page = await open(reviewer, `/reviews/${review}`);
  const onlooker = await open(author, `/reviews/${review}`);
  await button(page, 'More actions').click();
  await page.getByRole('menuitem', { name: 'Assign to an agent…' }).click();
  await page.getByRole('radio', { name: /Fixer/ }).check();
  await expectAccessible(page.getByRole('dialog'));
  await button(page, 'Assign').click();
  await expect(onlooker.getByText(/Assigned to\s*Fixer\s*Agent/)).toBeVisible();
  expect((await agent.use('wait_for_event', { after: woken.cursor })).events).toMatchObject([
    { type: 'thread_assigned' },
  ]);

  const placeOfThread = () => onlooker.getByText('Too loud').boundingBox();
  const before = await placeOfThread();
  await button(page, 'Fix together').click();
  const editor = page.getByRole('dialog', { name: 'Editor' });
  const code = editor.locator('.view-lines');
  await expect(editor.getByRole('textbox', { name: 'Editing src/a.txt' })).toBeFocused();
  await page.keyboard.type('mine ');
  await expect(code).toContainText(/mine\sLOUD/);
  await page.keyboard.press('Escape');
  await expect(editor.getByText('Saved as a draft')).toBeVisible();

  const { edit } = await agent.use('open_edit', { review, thread });
  const replace = (old, text) =>
    agent.use('edit_file', { edit, path: 'src/a.txt', old, new: text });
  await test.step('its cursor has its name, and its typing can be undone', async () => {
    await replace('LOUD', 'wrong');
    await expect(code).toContainText(/mine\swrong/);
    await expect(editor.locator('[data-partner="Fixer (agent)"]')).toBeVisible();
    await button(editor, 'Undo changes by Fixer (agent)').click();
    await button(page, 'Undo').click();
    await expect(code).toContainText(/mine\sLOUD/);
  });

  await test.step('the review shows who is editing, and what they type', async () => {
    const editing = onlooker.getByRole('complementary', { name: 'Being edited' });
    await expect(editing).toContainText('Fixer (agent) and Test Reviewer are editing a.txt');
    await button(editing, 'Unsaved changes').click();
    await expect(editing).toContainText('mine LOUD');
    await replace('LOUD', 'quiet');
    await expect(editing).toContainText('mine quiet');
    await expectAccessible(onlooker.locator('html'));
    expect(await placeOfThread()).toEqual(before);
    expect((await author.get(`edits/${edit}`)).edits[0].people).toEqual(['fixer', 'reviewer']);
  });

  await test.step('tests run on the unsaved text, and a finding stands on its line', async () => {
    await button(editor, 'Run tests').click();
    const trial = () => runner.calls.find(({ url }) => url.includes('trials'));
    await expect.poll(trial).toBeDefined();
    const callbacks = new URL(trial().url, runner.url).searchParams;
    await world.visitor.post(callbacks.get('findings'), {
      findings: [{ file: 'src/a.txt', line: 150, message: 'Whose?' }],
    });
    await world.visitor.post(callbacks.get('update'), { status: 'fail' });
    await replace('line 149\n', 'line 149\nadded\n');
    await expect(editor.getByText('a.txt:151')).toBeVisible();
    await expect(code.locator('.view-line', { hasText: 'quiet' })).toContainText('Whose?');
    await expect(editor.getByText('The text has changed since these ran.')).toBeVisible();
  });

  await editor.getByRole('navigation', { name: 'Files of the branch' }).getByText('b.txt').click();
  await expect(code).toContainText('bee');
  await agent.use('send_chat', { review, body: 'Shall I save?' });
  await button(editor, 'Show the chat, 1 new').click();
  await editor.getByLabel('Write a message').fill('Go ahead');
  await page.keyboard.press('Enter');
  await expect(editor.getByRole('log')).toContainText(/Shall I save.*Go ahead/);
  await expectAccessible(editor);
  await button(editor, 'Save…').click();
  await expect(page.getByRole('checkbox', { name: 'Too loud' })).toBeChecked();
  await page.keyboard.press('Escape');

  await agent.use('save_edit', { edit, comment: 'Quieter', resolve_threads: [thread] });
  await expect(editor.getByText(/Fixer.* saved this edit as version 2/)).toBeVisible();
  await button(editor, 'Close the editor').click();
  await expect(page.getByText('Resolved', { exact: true })).toBeVisible();
  await button(onlooker, 'Chat, 2 messages').click();
  await expect(onlooker.getByRole('log')).toContainText('Go ahead');
  await tree.git('fetch', 'origin', `refs/reviews/${review}/2`);
  expect(await tree.git('log', '-1', 'FETCH_HEAD')).toMatch(
    /Author: Fixer.*Co-authored-by: Test Reviewer/s,
  );

  await test.step('saving in the modal resolves the thread, and shows the new version', async () => {
    await onlooker.keyboard.press('Escape');
    const { id } = await reviewer.comment(review, 'And this', {
      file: 'src/a.txt',
      rightLine: 151,
    });
    await visit(onlooker, `/reviews/${review}`);
    await button(onlooker, 'Fix together').click();
    await expect(onlooker.getByRole('textbox', { name: 'Editing src/a.txt' })).toBeFocused();
    await onlooker.keyboard.type('last ');
    await onlooker.keyboard.press('Control+s');
    await expect(onlooker.getByRole('checkbox', { name: 'And this' })).toBeChecked();
    await onlooker.getByLabel('Review comment').fill('Done');
    await button(onlooker, 'Save as a new version').click();
    await expect(onlooker).toHaveURL(`/reviews/${review}/v3`);
    await expect(onlooker.getByText('last mine quiet')).toBeVisible();
    expect((await author.get(`comments/${id}`)).comments[0].flags).toEqual(['closed']);
  });
});
