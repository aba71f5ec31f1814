import { manualRunner } from './commit-queue.ts';

/** The author's edit of a review whose workflow has one blocking test, run by hand. */
export async function testedEdit(world, settings = {}) {
  const runner = await manualRunner(world, 'review version change ref commit testRunId');
  const tests = [{ id: runner.id, event: 'onUpdate', blocks: 'approved' }];
  const { workflows } = await world.admin.post('workflows', {
    name: runner.name,
    shared: true,
    tests,
  });
  const members = ['author', 'admin'];
  const { depot, tree } = await world.newProject({
    workflow: workflows[0].id,
    members,
    ...settings,
  });
  const review = await tree.propose('Shout two', { 'file.txt': 'one\nTWO\nthree\n' });
  const [{ id }] = (await world.author.post('edits', { path: 'file.txt', review })).edits;
  return { id, review, depot, tree, runner };
}
