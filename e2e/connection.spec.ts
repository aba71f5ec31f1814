import { startGitHost } from '../server/testing/services/upstream.ts';
import {
  button,
  chooseFrom,
  commentsIn,
  expect,
  LOADED,
  logIn,
  NEW,
  test,
  typeOnLine,
} from './fixtures.ts';

const COMMENTS_CALL = '**/api/v11/comments/reviews/*';

test('a window that was offline shows each comment once when it returns', async ({
  world,
  open,
}) => {
  const { id, path, file } = await world.newReview();
  const comment = (body) => world.author.comment(id, body, { file: file(), rightLine: 2 });
  await comment('Before');
  const page = await open(world.reviewer, path);
  await expect(commentsIn(page)).toHaveCount(1);
  // The composer's script loads after the page, and must be here before the network goes.
  await button(page, 'Comment on line 3').click();
  await expect(button(page, 'Post')).toBeVisible();
  await button(page, 'Cancel').click();

  await page.context().setOffline(true);
  await expect(page.getByText('Reconnecting…')).toBeVisible();
  await comment('While away');
  await comment('Also while away');
  await typeOnLine(page, 'line 3', 'Typed offline');
  await button(page, 'Post').click();
  await expect(page.getByText('There was an issue with the Network')).toBeVisible();
  await expect(commentsIn(page)).toHaveText([
    /Before/,
    /Waiting for the connection.*Typed offline/,
  ]);

  await page.context().setOffline(false);
  await comment('After');
  await button(page, 'Show 3 new threads').click();
  await expect(commentsIn(page)).toHaveText([
    /Before/,
    /While away/,
    /Also while away/,
    /After/,
    /just now.*Typed offline/,
  ]);
  await expect(page.getByText(/Reconnecting…|issue with the Network/)).toHaveCount(0);
  expect((await world.author.review(id)).comments).toEqual([5, 0]);
});

test('kill -9 loses no acknowledged comment, and a commit that reached its upstream lands once', async ({
  world,
  open,
}) => {
  const { admin, author, server } = world;
  const { id, path } = await world.newReview();
  const page = await open(world.reviewer, `${path}#comments`);
  await expect(page.getByText('No comments yet')).toBeVisible();

  const host = await startGitHost();
  try {
    const upstream = await host.addRepository();
    await admin.post('depots', { name: 'killed' });
    await admin.call('PUT', 'depots/killed/mirror', upstream.settings);
    await admin.post('depots/killed/mirror/fetch');
    const tree = await admin.clone('killed');
    const landing = await tree.propose('Reviewed', { 'a.txt': 'a' });

    host.afterPush = async () => {
      await author.comment(id, 'Acknowledged');
      await server.process.stop('SIGKILL');
    };
    await expect(admin.move(landing, 'approved:commit', 'Reworded')).rejects.toThrow();
    host.afterPush = null;
    await server.process.exited;
    await server.start();

    await author.comment(id, 'After the crash');
    await expect(commentsIn(page)).toHaveText([/Acknowledged/, /After the crash/]);
    await expect.poll(async () => (await admin.review(landing)).pending).toBe(false);
    await upstream.tree.git('pull', 'origin', 'main');
    expect(await upstream.tree.git('log', '--format=%s')).toBe('Reworded\nStart');
    expect(await tree.remoteHead()).toBe(await upstream.tree.remoteHead());
    // Its upstream is about to go, and a mirror that fails warns every administrator.
    await admin.call('DELETE', 'depots/killed/mirror');
  } finally {
    host.close();
  }
});

test('a page that opens during an outage comes back by itself', async ({ world, open }) => {
  const { id, path } = await world.newReview();
  const page = await open(world.reviewer, '/livez', LOADED);
  let outages = 1;
  await page.routeWebSocket(/socket\.io/, (browser) => {
    const server = browser.connectToServer();
    browser.onMessage((message) => {
      const [, number] = /^42(\d+)\["subscribe",\{"room":"review:/.exec(String(message)) ?? [];
      if (!number || outages-- <= 0) return server.send(message);
      browser.send(`43${number}[{"ok":false,"code":503,"error":"The database is away."}]`);
    });
  });
  await page.goto(`${path}#comments`);
  await expect.poll(() => outages).toBeLessThan(1);

  await world.author.comment(id, 'After the outage');
  await expect(commentsIn(page)).toHaveText([/After the outage/]);
});

test('offline, a dialog opens at once, and a page whose code was missed opens afterwards', async ({
  world,
  open,
}) => {
  const page = await open(world.reviewer, '/reviews', NEW);
  await expect(page.getByText('Live', { exact: true })).toBeVisible();
  await page.waitForFunction(() =>
    performance.getEntries().some(({ name }) => /KeyboardHelp-.*js$/.test(name)),
  );
  await page.context().setOffline(true);
  await chooseFrom(page, 'More', 'About Waggle');
  await expect(page.getByRole('dialog')).toContainText('About Waggle');
  await page.keyboard.press('Escape');
  await page.getByRole('link', { name: 'Projects', exact: true }).click();
  await expect(page.getByText('Something went wrong on this page.')).toBeVisible();
  await page.context().setOffline(false);
  await expect(button(page, 'Add project')).toBeVisible();
});

test('a comment that is put off, and whose reply is lost, is posted once', async ({
  world,
  open,
}) => {
  const { id, path } = await world.newReview();
  const page = await open(world.reviewer, path);
  await typeOnLine(page, 'added line 2', 'Only once');

  await page.route(
    COMMENTS_CALL,
    async (route) => {
      await page.evaluate(() => window.dispatchEvent(new Event('offline')));
      await route.fetch();
      await route.abort();
    },
    { times: 1 },
  );
  // The last route that is added comes first.
  const busy = { status: 503, headers: { 'Retry-After': '1' } };
  await page.route(COMMENTS_CALL, (route) => route.fulfill(busy), { times: 1 });
  await button(page, 'Post').click();

  await expect(commentsIn(page)).toHaveText([/just now.*Only once/]);
  expect((await world.author.review(id)).comments).toEqual([1, 0]);
});

test('a refused comment turns back into its draft, which outlives a reload', async ({
  world,
  open,
}) => {
  const { path } = await world.newReview();
  const page = await open(world.reviewer, path);
  await page.route(COMMENTS_CALL, (route) => route.fulfill({ status: 502, body: 'Bad Gateway' }), {
    times: 1,
  });
  await typeOnLine(page, 'removed line 2', 'Keep my words');
  await button(page, 'Post').click();
  await expect(page.getByRole('alert')).toContainText('There is a problem with the Waggle server');

  await page.reload();
  await expect(page.getByLabel('Write a comment')).toHaveValue('Keep my words');
  await button(page, 'Post').click();
  await expect(commentsIn(page)).toHaveText([/just now.*Keep my words/]);
});

test('a failed vote rolls back, with a banner that names the status', async ({ world, open }) => {
  const { tree, path } = await world.newReview();
  const page = await open(world.reviewer, path);
  await expect(button(page, 'Vote up')).toBeVisible();
  await tree.propose('More', { 'other.txt': 'x\n' });

  await button(page, 'Vote up').click();
  await expect(page.getByRole('alert')).toHaveText(
    'Error 400: Votes go on the latest version, which is 2.',
  );
  await expect(button(page, 'Vote up')).toHaveAttribute('aria-pressed', 'false');
  await button(page, 'Dismiss').click();
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('an expired session asks for a login, and the draft is still there after it', async ({
  world,
  open,
}) => {
  const { path } = await world.newReview();
  const page = await open(await world.admin.addUser('expiring'), path);
  await typeOnLine(page, 'added line 2', 'Half a thought');

  await world.admin.call('PUT', 'users/expiring/password', { password: 'reset by admin' });
  await expect(page.getByRole('dialog')).toContainText('Your session has expired.');
  await logIn(page, 'expiring', 'reset by admin');
  await button(page, 'Post').click();
  await expect(commentsIn(page)).toHaveText([/Test Expiring just now.*Half a thought/]);
});

test('ten tabs all stay live', async ({ world, open }) => {
  const { id, path } = await world.newReview();
  const first = await open(world.reviewer, `${path}#comments`);
  for (let tab = 1; tab < 10; tab++) await (await first.context().newPage()).goto(first.url());

  await world.author.comment(id, 'To all of you');
  for (const page of first.context().pages())
    await expect(commentsIn(page)).toHaveText([/To all of you/]);
});
