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
    await expect(panel(screen, 'Waiting longest')).toContainText('Nothing is waiting');

    await test.step('it is live', async () => {
      const id = await tree.propose('Weigh <b>twice</b>', { 'scale.ts': 'two\n' });
      await admin.post(`reviews/${id}/vote`, { vote: 'up' });
      const [edit] = (await author.post('edits', { path: '//hive/main/scale.ts' })).edits;
      typists.push(new Typist(author, edit.id), new Typist(admin, edit.id));
      await expect(panel(screen, 'Waiting longest')).toContainText('Weigh <b>twice</b>');
      const picture = screen.locator('img[src*="/faces/author/"]').first();
      await expect(picture).toHaveJSProperty('naturalWidth', 1);
      await expect(panel(screen, 'Activity')).toContainText(`Administrator voted up review ${id}`);
      await expect(panel(screen, 'Pairing now')).toContainText('Administrator and Test Author');
      await expect(panel(screen, 'Time to first review')).toContainText('1m median');
      for (const typist of typists.splice(0)) typist.leave();
      await expect(panel(screen, 'Pairing now')).toContainText('Nobody is pairing');
    });

    await test.step('days pass without an event', async () => {
      const today = panel(screen, 'Throughput').getByRole('row').last().getByRole('cell').first();
      await expect(today).toHaveText('1');
      await screen.clock.setSystemTime(Date.now() + 2.5 * DAY_MS);
      await expect(today).toHaveText('0');
      await expect(panel(screen, 'Waiting longest')).toContainText('2d');
      await screen.clock.setSystemTime(Date.now());
    });

    await test.step('it says when it is stale, and reloads only for another build', async () => {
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

      await screen.evaluate('document.body.dataset.build = "older"');
      await screen.context().setOffline(true);
      await expect(status).toContainText('Out of date');
      await Promise.all([screen.waitForEvent('load'), screen.context().setOffline(false)]);
      await expect(panel(screen, 'Waiting longest')).toContainText('Weigh');
    });

    await button(owner, 'Revoke').click();
    await button(owner.getByRole('dialog', { name: 'Revoke Kitchen' }), 'Revoke').click();
    await expect(screen.getByRole('alert')).toContainText('has been revoked');
    await expect(screen.getByRole('main')).not.toContainText(/Hive|Weigh/);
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
