import type { TestDefinition } from '../../contracts/automation/test-definitions.ts';
import type { TestRun, TestStatus } from '../../contracts/automation/test-runs.ts';
import type { Review } from '../../contracts/reviews/reviews.ts';
import type { Affected, Project } from '../../contracts/teams/projects.ts';
import type { Directory } from '../teams/directory.ts';
import { projectsIn } from '../teams/projects.ts';
import { iteratesOver } from './call-templates.ts';
import { testsFor, type WantedTest } from './workflows.ts';

/** Null if there are no runs. */
export function overallStatus(runs: readonly Pick<TestRun, 'status'>[]): TestStatus | null {
  if (runs.length === 0) return null;
  if (runs.some(({ status }) => status === 'running' || status === 'notstarted')) return 'running';
  return runs.some(({ status }) => status === 'fail') ? 'fail' : 'pass';
}

export const PRIVATE_TITLE = 'A private test';

/** Whether a run is only for private projects, none of which `sees` allows. */
export function isHiddenRun(
  { scope }: Pick<TestRun, 'scope'>,
  directory: Directory,
  sees: (project: Project) => boolean,
): boolean {
  const isHidden = ({ id }: Affected): boolean => {
    const project = directory.projects.get(id);
    return Boolean(project?.private && (project.deleted || !sees(project)));
  };
  return scope.length > 0 && scope.every(isHidden);
}

type Unpassed = TestRun & { status: Exclude<TestRun['status'], 'pass'> };

/** The runs of the head version that block approval, by the workflows as they are now. */
export function blockingRuns(review: Review, directory: Directory): Unpassed[] {
  const unpassed = review.testRuns.filter((run): run is Unpassed => run.status !== 'pass');
  if (unpassed.length === 0) return [];
  const blocking = testsFor(directory, review.projects).filter(
    ({ blocks }) => blocks === 'approved',
  );
  return unpassed.filter(({ test }) => blocking.some(({ id }) => String(id) === test));
}

export function ownTestOf(project: string): string {
  return `project:${project}:test`;
}

export interface PlannedRun extends Pick<TestRun, 'test' | 'title' | 'scope' | 'per'> {
  /** `unlessPassed` lets a pass on the same files stand for it. */
  starts: 'always' | 'unlessPassed' | 'byHand';
}

function merged(scopes: readonly Affected[]): Affected[] {
  return [...new Set(scopes.map(({ id }) => id))].map((id) => ({
    id,
    branches: [...new Set(scopes.flatMap((one) => (one.id === id ? one.branches : [])))],
  }));
}

function runsOf(definition: TestDefinition, rows: WantedTest[], pending: boolean): PlannedRun[] {
  const events = rows.map(({ event }) => event).filter((event) => !pending || event !== 'onSubmit');
  if (events.length === 0) return [];
  const unlessSubmitted = events.includes('onUpdate') ? 'unlessPassed' : 'byHand';
  const run = {
    test: String(definition.id),
    title: definition.name,
    starts: events.includes('onSubmit') ? 'always' : unlessSubmitted,
  } as const;

  const scope = merged(rows.flatMap((row) => (events.includes(row.event) ? row.scope : [])));
  const per = definition.iterate && scope.length > 0 ? iteratesOver(definition) : null;
  if (per === null) return [{ ...run, per, scope }];
  const parts = scope.flatMap(({ id, branches }) =>
    per === 'project' ? [{ id, branches }] : branches.map((one) => ({ id, branches: [one] })),
  );
  return parts.map((part) => ({ ...run, per, scope: [part] }));
}

/** The runs that a review's head version calls for. A test in several workflows runs once. */
export function planRuns(review: Review, directory: Directory): PlannedRun[] {
  const wanted = testsFor(directory, review.projects);
  const fromWorkflows = [...new Set(wanted.map(({ id }) => id))].flatMap((id) => {
    const definition = directory.testDefinitions.get(id);
    const rows = wanted.filter((row) => row.id === id);
    return definition ? runsOf(definition, rows, review.pending) : [];
  });
  const fromProjects = projectsIn(directory, review.projects)
    .filter(({ tests }) => tests.enabled)
    .map(
      ({ id }): PlannedRun => ({
        test: ownTestOf(id),
        title: 'Tests',
        per: 'project',
        scope: review.projects.filter((one) => one.id === id),
        starts: 'unlessPassed',
      }),
    );
  return [...fromWorkflows, ...fromProjects];
}

/** Whether two runs, perhaps of different versions, are of the same test for the same place. */
export function isSameTest(one: PlannedRun, other: TestRun): boolean {
  const placeOf = ({ per, scope: [first] }: PlannedRun | TestRun): string =>
    JSON.stringify([per && first?.id, per === 'branch' && first?.branches]);
  return one.test === other.test && placeOf(one) === placeOf(other);
}
