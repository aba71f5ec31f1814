import { createDefinition, createWorkflow, recordRun } from '../../features/automation/index.ts';
import { editRun } from '../../features/automation/test-runs/commands.ts';
import { createProject } from '../../features/people/index.ts';
import { type DemoUsers, MAIN } from './accounts.ts';

/** Makes a hive's settings wait in the commit queue for a test, and returns that test's id. */
export async function seedQueueTest({ maintainer }: DemoUsers): Promise<number> {
  const test = await createDefinition(await maintainer.context(), {
    name: 'Demo field check',
    description: 'The demo reports its results itself.',
    url: 'https://ci.invalid/field?change={change}&update={update}',
    shared: true,
  });
  const workflow = await createWorkflow(await maintainer.context(), {
    name: 'Demo queue',
    description: 'A commit waits in the queue until the field check has passed.',
    shared: true,
    tests: [{ id: test.id, event: 'onSubmit', blocks: 'approved' }],
  });
  await createProject(await maintainer.context(), {
    name: 'Field hives',
    description: 'The settings of each hive. In this demo project, commits go through the queue.',
    members: ['demo-maintainer', 'demo-author', 'demo-reviewer'],
    workflow: workflow.id,
    branches: [{ name: 'Main', paths: [`//${MAIN.depot}/${MAIN.branch}/hives/...`] }],
  });
  return test.id;
}

/** Starts the test as a CI server would, so that the queue calls none. The result makes it pass. */
export async function startQueueTest(
  { maintainer }: DemoUsers,
  review: number,
  test: number,
): Promise<() => Promise<unknown>> {
  const running = { test: String(test), status: 'running' } as const;
  const { id } = await recordRun(await maintainer.context(), review, running);
  return async () => editRun(await maintainer.context(), review, id, { status: 'pass' });
}
