import { Person } from '../server/testing/person.ts';
import { WorkTree } from '../server/testing/work-tree.ts';
import {
  button,
  commentsIn,
  enter,
  expect,
  fillAccount,
  logIn,
  Server,
  test,
  typeOnLine,
} from './fixtures.ts';

const sum = (body) => `export function sum(values: number[]): number {\n  ${body}\n}\n`;

test('a team reviews a change live, from set-up to git pull', async ({ open }) => {
  const server = await new Server({ embedsMongo: true }).start();
  const visitor = new Person(server.url);
  const source = await WorkTree.init();
  await source.commit('Start', { 'sum.ts': sum('return 0;') });

  try {
    const home = await open(visitor, '/');
    await test.step('set-up needs its link, makes the administrator and imports', async () => {
      await expect(home.getByText('Open the link that it printed')).toBeVisible();
      await home.goto(server.link.href);
      await fillAccount(home, 'owner', 'Test Owner');
      await home.getByLabel('Yes, anyone may look').check();
      await button(home, 'Create administrator').click();

      await enter(home.getByLabel('Import from'), source.folder);
      await enter(home.getByLabel('Depot name'), 'app');
      await button(home, 'Import').click();
      await expect(home.getByRole('progressbar', { name: 'Import of app' })).toHaveAttribute(
        'aria-valuenow',
        '100',
      );
      await home.getByRole('link', { name: 'Open Waggle', exact: true }).click();
      await expect(home.getByText('No activity.')).toBeVisible();
    });

    await test.step('the next steps lead to adding colleagues', async () => {
      const steps = home.getByRole('region', { name: 'Next steps' });
      await expect(steps).toContainText('WAGGLE_HOST=0.0.0.0');
      await expect(steps).toContainText('git push origin HEAD:refs/for/main');
      await steps.getByRole('link', { name: 'Add user' }).click();
      for (const [id, name] of [
        ['author', 'Test Author'],
        ['reviewer', 'Test Reviewer'],
      ]) {
        await button(home, 'Add user').click();
        await fillAccount(home, id, name);
        await button(home.getByRole('dialog'), 'Add user').click();
        await expect(home.getByRole('cell', { name })).toBeVisible();
        await expect(home.getByRole('dialog')).toBeHidden();
      }
      await home.getByRole('link', { name: 'Home' }).click();
    });
    const news = home.getByRole('list', { name: 'Activity' }).getByRole('listitem');

    const tree = await new Person(server.url, 'author').clone('app');
    const colleague = await new Person(server.url, 'reviewer').clone('app');
    await tree.commit('Add the values up', {
      'sum.ts': sum('return values.reduce((a, b) => a + b);'),
    });
    const { stderr, review: id } = await tree.push('refs/for/main');
    const [link] = /http:\S+\/reviews\/\d+/.exec(stderr);
    await expect(news.first()).toContainText(`Test Author requested review ${id}`);

    const [author, reviewer] = [await open(visitor, link), await open(visitor, link)];
    for (const [page, user] of [
      [author, 'author'],
      [reviewer, 'reviewer'],
    ]) {
      await button(page, 'Log in').click();
      await logIn(page, user);
      await expect(button(page, 'Change state')).toBeEnabled();
    }

    await test.step('a line comment and its reply appear in the other window', async () => {
      await expect(reviewer.getByText('reduce', { exact: true })).toHaveAttribute(
        'style',
        /syntax-function/,
      );
      await typeOnLine(reviewer, 'added line 2', 'This throws on an **empty** list.');
      await button(reviewer, 'Post').click();
      await button(author, 'Show 1 new thread').click();
      await expect(commentsIn(author)).toHaveText([/Test Reviewer.*throws on an empty list/]);
      await expect(news.first()).toContainText(`Test Reviewer commented on review ${id}`);

      await button(author, 'Reply').click();
      await enter(author.getByLabel('Write a reply'), 'I will start from 0.');
      await author.keyboard.press('Control+Enter');
      await expect(commentsIn(reviewer)).toHaveText([/empty list/, /start from 0/]);
    });

    await test.step('a second version is offered, not forced', async () => {
      await tree.commit('Start from zero', {
        'sum.ts': sum('return values.reduce((a, b) => a + b, 0);'),
      });
      expect((await tree.push('refs/for/main')).review).toBe(id);
      await expect(news.first()).toContainText('Test Author updated files in');
      await expect(reviewer.getByText('Version 2 is here')).toBeVisible();
      await expect(reviewer.getByRole('main')).not.toContainText('a + b, 0');
      await reviewer.getByRole('link', { name: 'Show what changed' }).click();
      await expect(reviewer.getByRole('main')).toContainText('a + b, 0');
      await expect(commentsIn(reviewer)).toHaveCount(2);
    });

    await test.step('the reviewer finishes the review, and commits it', async () => {
      await button(reviewer, 'Finish review').click();
      await reviewer.getByRole('radio', { name: 'Approve' }).check();
      await button(reviewer.getByRole('dialog'), 'Approve').click();
      await expect(author.getByRole('img', { name: 'Voted up' })).toBeVisible();
      await expect(news.first()).toContainText('Test Reviewer approved');

      await button(reviewer, 'Commit').click();
      await button(reviewer.getByRole('dialog'), 'Commit').click();
      await expect(author.getByText('Committed', { exact: true })).toBeVisible();
      await expect(news.first()).toContainText(`committed review ${id} on behalf of Test Author`);

      await colleague.git('pull');
      expect(await colleague.git('log', '--format=%ae %s')).toBe(
        'author@example.com Add the values up\nfounder@example.com Start',
      );
      expect(await colleague.git('show', 'HEAD:sum.ts')).toContain('a + b, 0');
    });

    await test.step('all of it is there after a restart', async () => {
      expect(await server.process.stop()).toBe(0);
      await expect(home.getByText('Reconnecting…')).toBeVisible();
      await server.start();
      expect(server.link.pathname).toBe('/');
      await expect(home.getByText('Reconnecting…')).toBeHidden();

      await home.reload();
      await expect(news).toHaveCount(7);
      await reviewer.goto(link);
      await expect(reviewer.getByText('Committed', { exact: true })).toBeVisible();
      await expect(reviewer.getByText('Outdated')).toBeVisible();
      await expect(commentsIn(reviewer)).toHaveCount(2);
      await expect(button(reviewer, 'Your account')).toBeVisible();
      expect(await tree.remoteHead()).toBe(await colleague.git('rev-parse', 'HEAD'));
    });
  } finally {
    await server.process.stop();
  }
});
