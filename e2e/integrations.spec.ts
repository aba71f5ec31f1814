import { Person } from '../server/testing/person.ts';
import { startListener } from '../server/testing/services/listener.ts';
import { expectAccessible } from './axe.ts';
import { button, chooseFrom, commentsIn, expect, test, visit } from './fixtures.ts';

let outside: Awaited<ReturnType<typeof startListener>>;

test.beforeAll(async ({ world }) => {
  outside = await startListener();
  await world.allow('127.0.0.1');
});

test.afterAll(({ world }) => world.allow('*').finally(outside.close));

const callsTo = (path: string) => outside.calls.filter(({ url }) => url === path);

test('a runner fetches with a token and posts findings, and a webhook tells of it', async ({
  world,
  open,
}) => {
  const { admin, author, server } = world;
  await admin.addDepot('app', { 'sum.js': 'let a;\nlet b;\nlet c;\n' });

  const page = await open(admin, '/users');
  await button(page, 'Add service account').click();
  await page.getByLabel('User name').last().fill('ci');
  await button(page, 'Create').click();
  await page.getByLabel('Token name').fill('Runner');
  await page.getByPlaceholder('All depots').click();
  await page.getByRole('option', { name: 'app' }).click();
  await page.getByLabel('Token name').click();
  await button(page, 'Create token').click();
  const ci = new Person(server.url, 'ci', await page.getByText(/^wgl_/).innerText());
  await expect(page.getByText(/Read-only · app · Expires/)).toBeVisible();
  await button(page, 'Close').click();
  await expect(page.getByTitle('Service account', { exact: true })).toBeVisible();

  await visit(page, '/webhooks');
  await button(page, 'Add webhook').click();
  await page.getByRole('textbox', { name: 'Name' }).fill('Chat');
  await page.getByLabel('URL').fill(`${outside.url}/chat`);
  await page.getByLabel('Slack message').check();
  await page.getByLabel('All activity').uncheck();
  await page.getByLabel('Review requested').check();
  await button(page, 'Try it').click();
  await expect(page.getByRole('figure', { name: 'Reply' })).toContainText('Started');
  await button(page, 'Save').click();
  await expect(page.getByText(/^whsec_/)).toBeVisible();
  await button(page, 'Ok').click();
  await chooseFrom(page, 'Actions for Chat', 'Deliveries');
  await expect(page.getByText('Nothing has been sent yet')).toBeVisible();

  await admin.call('PUT', 'depots/app/access', { readers: ['ci'], writers: ['author'] });
  await admin.post('projects', {
    name: 'App',
    members: ['author'],
    branches: [{ name: 'Main', paths: '//app/main/...' }],
    tests: {
      enabled: true,
      url: `${outside.url}/ci`,
      postBody: 'ref={ref}&findings={findings}',
      postFormat: 'url',
    },
  });
  const tree = await author.clone('app');
  const id = await tree.propose('Use <var>', { 'sum.js': 'let a;\nvar b;\nlet c;\n' });

  await expect(page.getByRole('img', { name: 'Delivered' })).toHaveCount(2);
  await expectAccessible(page.getByRole('dialog'));
  await page.getByRole('dialog').getByText('review.added').click();
  await expect(page.getByRole('figure', { name: 'Request' })).toContainText('Use &lt;var&gt;');
  await button(page, 'Redeliver').click();
  await expect.poll(() => callsTo('/chat').length).toBe(3);
  await button(page, 'Close').click();
  await chooseFrom(page, 'Actions for Chat', 'Pause');
  await expect(page.getByRole('cell', { name: 'Paused' })).toBeVisible();

  const review = await open(author, `/reviews/${id}`);
  const lastLine = review.getByText('let c;').last();
  await expect(lastLine).toBeVisible();
  await expect.poll(() => callsTo('/ci')).not.toHaveLength(0);
  const job = new URLSearchParams(callsTo('/ci')[0].body);
  await (await ci.clone('app')).git('fetch', 'origin', job.get('ref'));
  const finding = {
    file: 'sum.js',
    line: 2,
    severity: 'error',
    rule: 'no-var',
    message: 'Use <b>let</b>',
    suggestion: 'const b = 1;',
  };
  const before = await lastLine.boundingBox();
  await new Person(server.url).post(job.get('findings'), { findings: [finding] });
  await expect(review.getByRole('region', { name: 'Tests' })).toContainText('1 finding');
  await expect(
    review.getByRole('navigation', { name: 'Files' }).getByTitle('1 finding'),
  ).toBeVisible();
  expect((await lastLine.boundingBox()).y).toBe(before.y);

  await test.step('coverage and failed tests arrive, and move no code', async () => {
    const runner = new Person(server.url);
    await runner.post(job.get('findings'), 'SF:/w/sum.js\nDA:1,1\nDA:2,0\nend_of_record\n');
    const failure = '<failure message="1 is not 2">The whole trace</failure>';
    const junit = `<testsuite><testcase name="adds">${failure}</testcase></testsuite>`;
    await runner.post(job.get('findings'), junit);
    const tests = review.getByRole('region', { name: 'Tests' });
    await expect(tests).toContainText('adds 1 is not 2');
    const missed = review.getByRole('img', { name: 'No test ran this line' });
    await expect(review.locator('code').filter({ has: missed })).toHaveText('var b;');
    await expect(review.getByTitle('A test ran this line')).toHaveCount(1);
    expect((await lastLine.boundingBox()).y).toBe(before.y);

    await button(tests, 'No test ran 1 added line').click();
    await tests.getByRole('link', { name: 'sum.js, line 2' }).click();
    await expect(review).toHaveURL(/,lr2$/);
    await button(tests, 'Show the failed test').click();
    await expect(review.getByRole('dialog')).toContainText('The whole trace');
    await expectAccessible(review.getByRole('dialog'));
    await button(review, 'Close').click();
  });

  await button(review, 'Show 1 finding').click();
  const card = review.getByRole('note');
  await expect(card).toContainText('Use <b>let</b>');
  await expect(commentsIn(review)).toHaveCount(0);
  await button(card, 'Apply').click();
  await expect(card).toContainText('Applied in version 2');

  await button(review, 'Diff options').click();
  await review.getByRole('switch', { name: 'Show findings in files' }).click();
  await expect(card).toHaveCount(0);
});
