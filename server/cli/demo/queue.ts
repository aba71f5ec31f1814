import {
  createDefinition,
  createWorkflow,
  editRun,
  recordRun,
} from '../../features/automation/index.ts';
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

/**
 * Starts a run as a CI server would, and returns a function that passes it. While a run is under way
 * on its tree, the queue calls no runner.
 */
export async function startQueueTest(
  { maintainer }: DemoUsers,
  review: number,
  test: number,
): Promise<() => Promise<unknown>> {
  const run = { test: String(test), status: 'running' } as const;
  const { id } = await recordRun(await maintainer.context(), review, run);
  return async () => editRun(await maintainer.context(), review, id, { status: 'pass' });
}
