import { startListener } from '../server/testing/services/listener.ts';
import { button, expect, move, test } from './fixtures.ts';

const runner = {};
test.beforeAll(async ({ world }) => {
  Object.assign(runner, await startListener());
  await world.allow('127.0.0.1');
});
test.afterAll(({ world }) => world.allow('*').finally(runner.close));

test('two people watch reviews pass through the commit queue', async ({ world, open }) => {
  const { admin, author } = world;
  const { depot, tree, id: first, path } = await world.newReview();
  const call = { url: runner.url, body: 'review={review}&ref={ref}&update={update}' };
  const name = `Unit ${depot}`;
  const [{ id }] = (await admin.post('testdefinitions', { name, ...call })).testdefinitions;
  const [workflow] = (await admin.post('workflows', { name, tests: [{ id }] })).workflows;
  const branches = [{ name: 'Main', paths: `//${depot}/main/...` }];
  await admin.post('projects', { name, members: ['author'], workflow: workflow.id, branches });
  await tree.git('checkout', '-q', '--detach', 'origin/main');
  const second = await tree.propose('Add a caller', { 'caller.txt': 'calls\n' });
  await expect
    .poll(async () => Object.keys((await author.review(second)).projects))
    .toHaveLength(1);

  async function report(review: number, nth: number, body: object) {
    const calls = () =>
      runner.calls
        .map((one) => new URLSearchParams(one.body))
        .filter((one) => one.get('review') === `${review}`);
    await expect.poll(() => calls().length).toBeGreaterThanOrEqual(nth);
    await admin.post(calls()[nth - 1].get('update').split('/v10/')[1], body);
  }

  const queue = await open(admin, `/depots/${depot}/queue`);
  const rows = queue.locator('tbody tr');
  await expect(queue.getByText('No review is waiting.')).toBeVisible();
  const review = await open(author, path);
  await move(review, 'Approve and Commit');
  await author.move(second, 'approved:commit');
  await expect(review.getByText('Number 1 of 2 in the commit queue.')).toBeVisible();
  await expect(rows).toHaveText([/Work on.*Testing.*Unit/, /Add a caller.*Testing/]);

  await button(queue, `Move review ${second} to the front`).click();
  await expect(review.getByText('Number 2 of 2 in the commit queue.')).toBeVisible();
  await report(first, 2, { status: 'fail', messages: ['1 failed'], url: 'https://ci.example/9' });
  await expect(rows).toHaveText([/Add a caller.*Testing/, /Work on.*Failing/]);

  await report(second, 2, { status: 'pass' });
  await expect(review.getByRole('alert')).toContainText(
    `The test ${name} failed in the commit queue`,
  );
  await expect(review.getByRole('link', { name: 'Open the test run' })).toBeVisible();

  await move(review, 'Commit');
  await button(review, 'Take it out').click();
  await expect(review.getByText('called off')).toBeVisible();
  await expect(queue.getByText('No review is waiting.')).toBeVisible();
});
