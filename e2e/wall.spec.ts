import { HELD } from '../models/rules/feeds/wall.ts';
import { PIXEL } from '../server/testing/access/scenes.ts';
import { PASSWORD, Person, upload } from '../server/testing/person.ts';
import { Typist } from '../server/testing/typist.ts';
import { button, expect, Server, test } from './fixtures.ts';

const DAY_MS = 24 * 60 * 60 * 1000;

function panel(page, name: string) {
  return page.getByRole('region', { name, exact: true });
}

test('a screen with no account shows a wall, through days, outages and an upgrade', async ({
  open,
}) => {
  const server = await new Server().start({ WAGGLE_ADMIN_PASSWORD: PASSWORD });
  const typists = [];
  try {
    const admin = new Person(server.url, 'admin');
    await admin.call('PATCH', 'site', { requireLogin: true });
    const author = await admin.addUser('author');
    await author.call('PUT', 'users/author/avatar', upload('me.png', PIXEL));
    const tree = await author.clone(await admin.addDepot('hive', { 'scale.ts': 'one\n' }));
    const branches = [{ name: 'Main', paths: ['//hive/main/...'] }];
    await admin.post('projects', {
      name: 'Hive',
      members: ['author', 'admin'],
      owners: ['author'],
      branches,
    });

    const owner = await open(author, '/wall');
    await expect(owner.getByRole('heading', { name: 'Everything' })).toBeVisible();
    await owner.getByLabel('Choose a wall').selectOption('Hive');
    await button(owner, 'Display links').click();
    await owner.getByRole('textbox', { name: 'Screen' }).fill('Kitchen');
    await button(owner, 'Create link').click();
    const address = await owner.getByRole('dialog').locator('code').textContent();

    const viewport = { width: 1920, height: 1080 };
    const screen = await open(new Person(server.url), '/wall', {
      viewport,
      reducedMotion: 'reduce',
    });
    await expect(button(screen, 'Log in')).toBeVisible();
    await screen.clock.install();
    await screen.goto(address);
    await expect(screen.getByRole('heading', { name: 'Hive' })).toBeVisible();
    await expect(panel(screen, 'Main branches')).toContainText('hive › main');
    await expect(panel(screen, 'Waiting longest')).toBeHidden();

    await test.step('it is live', async () => {
      const id = await tree.propose('Weigh <b>twice</b>', { 'scale.ts': 'two\n' });
      await admin.post(`reviews/${id}/vote`, { vote: 'up' });
      const [edit] = (await author.post('edits', { path: '//hive/main/scale.ts' })).edits;
      typists.push(new Typist(author, edit.id), new Typist(admin, edit.id));
      await expect(panel(screen, 'Waiting longest')).toContainText('Weigh <b>twice</b>');
      const picture = screen.locator('img[src*="/faces/author/"]').first();
      await expect(picture).toHaveJSProperty('naturalWidth', 1);
      await expect(panel(screen, 'Activity')).toContainText(`Administrator voted up review ${id}`);
      await expect(panel(screen, 'Presenting and pairing')).toContainText(
        'Administrator and Test Author',
      );
      await expect(panel(screen, 'Time to first review')).toContainText('1m median');
      for (const typist of typists.splice(0)) typist.leave();
      await expect(panel(screen, 'Presenting and pairing')).toBeHidden();
    });

    await test.step('an owner chooses its panels', async () => {
      await owner.keyboard.press('Escape');
      await button(owner, 'Panels').click();
      await owner.getByRole('checkbox', { name: 'Activity' }).uncheck();
      await button(owner, 'Save').click();
      await expect(panel(screen, 'Activity')).toBeHidden();
    });

    await test.step('days pass without an event', async () => {
      const today = panel(screen, 'Throughput').getByRole('row').last().getByRole('cell').first();
      await expect(today).toHaveText('1');
      await screen.clock.setSystemTime(Date.now() + 2.5 * DAY_MS);
      await expect(today).toHaveText('0');
      await expect(panel(screen, 'Waiting longest')).toContainText(/1 over 24h.*2d/);
      await screen.clock.setSystemTime(Date.now());
    });

    await test.step('it says when it is stale, and upgrades only to another build', async () => {
      const status = screen.getByRole('main').getByRole('status');
      await screen.evaluate('window.isOldPage = true');
      await server.process.stop();
      await expect(status).toContainText('Out of date');
      await expect(panel(screen, 'Waiting longest')).toContainText('Weigh');
      // The wall asks for the build as it connects, and may be live before the answer comes.
      const answer = screen.waitForResponse((response) => response.request().method() === 'HEAD');
      await Promise.all([server.start(), answer]);
      await expect(status).toHaveText('Live');
      expect(await screen.evaluate('window.isOldPage')).toBe(true);

      await expect(screen.locator('iframe')).toHaveCount(0);
    });

    const upgraded = screen.frameLocator('iframe');
    await test.step('it survives losing the network in the middle of an upgrade', async () => {
      const context = screen.context();
      const status = screen.getByRole('main').getByRole('status');
      await screen.evaluate('document.body.dataset.build = "older"');
      await context.setOffline(true);
      await expect(status).toContainText('Out of date');
      const lost = screen.waitForEvent('requestfailed', (request) =>
        request.url().includes('build='),
      );
      await screen.route(/build=/, (route) => context.setOffline(true).then(() => route.abort()), {
        times: 1,
      });
      await context.setOffline(false);
      await lost;
      await expect(status).toContainText('Out of date');
      await expect(panel(screen, 'Waiting longest')).toContainText('Weigh');

      await context.setOffline(false);
      await expect(panel(upgraded, 'Waiting longest')).toBeVisible();
      await expect(screen.getByRole('main')).toHaveCount(0);
      expect(screen.url()).toBe(address);
    });

    await button(owner, 'Display links').click();
    await button(owner, 'Revoke').click();
    await button(owner.getByRole('dialog', { name: 'Revoke Kitchen' }), 'Revoke').click();
    await expect(upgraded.getByRole('alert')).toContainText('has been revoked');
    await expect(upgraded.getByRole('main')).not.toContainText(/Hive|Weigh/);
  } finally {
    for (const typist of typists) typist.leave();
    await server.process.stop();
  }
});

test('a wall refills its queue once the reviews that it holds are gone', async ({
  world,
  open,
}) => {
  test.slow();
  const { depot, tree } = await world.newReview();
  const branches = [{ name: 'Main', paths: [`//${depot}/main/...`] }];
  await world.author.post('projects', { name: 'Backlog', members: ['author'], branches });
  await tree.git('checkout', '--detach', 'origin/main');
  for (let step = 0; step <= HELD.waiting; step++) {
    await tree.commit(`Step ${step}`, { 'file.txt': `${step}\n` });
  }
  const { stderr } = await tree.push('refs/for/main', '-o', 'stack');
  const ids = [...stderr.matchAll(/New review (\d+)/g)].map(([, id]) => Number(id));

  const screen = await open(world.visitor, '/wall?project=backlog');
  const queue = panel(screen, 'Waiting longest');
  await expect(queue).toContainText('Step 0');
  for (const id of ids.slice(0, HELD.waiting)) await world.author.move(id, 'needsRevision');
  await expect(queue).toContainText(`Step ${HELD.waiting}`);
});

test('walls rotate, and a long name never pushes a Japanese verb off the screen', async ({
  world,
  open,
}) => {
  const { id } = await world.newReview();
  const talker = await world.admin.addUser('talker');
  await world.admin.call('PATCH', 'users/talker', {
    fullName: 'Wolfeschlegelsteinhausen '.repeat(4),
  });
  await world.admin.post('groups', { name: 'Talkers', users: ['talker'] });
  await talker.comment(id, 'Hello');

  const options = { locale: 'ja', viewport: { width: 1920, height: 1080 } };
  const screen = await open(
    world.visitor,
    '/wall?also=group-none&also=group-talkers&seconds=3600',
    options,
  );
  await expect(screen.getByRole('main')).toContainText('1 / 2');
  const sentence = screen.getByText('にコメントしました').first();
  await expect(sentence).toContainText('Wolfe');
  expect(await sentence.evaluate((line) => line.scrollWidth - line.clientWidth)).toBe(0);

  await screen.clock.install();
  await button(screen, '次のウォール').click();
  await expect(screen.getByRole('heading', { level: 1 })).toHaveText('Talkers');
  await screen.clock.fastForward('01:00:01');
  await expect(screen.getByRole('heading', { level: 1 })).toHaveText('すべて');
});
