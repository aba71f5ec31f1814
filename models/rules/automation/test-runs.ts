import type { TestDefinition } from '../../contracts/automation/test-definitions.ts';
import type { TestRun, TestStatus } from '../../contracts/automation/test-runs.ts';
import type { Affected, Project } from '../../contracts/people/projects.ts';
import type { Review } from '../../contracts/reviews/reviews.ts';
import type { Directory } from '../people/directory.ts';
import { bindingProjects, mergeAffected, placesIn, projectsIn } from '../people/projects.ts';
import { demandsOf } from './branch-demands.ts';
import { isExempt, testsFor, type WantedTest } from './workflows.ts';

/** Null if no run has started. One that waits to be started by hand is ignored. */
export function overallStatus(runs: readonly Pick<TestRun, 'status'>[]): TestStatus | null {
  const precedence = ['running', 'fail', 'pass'] as const;
  return precedence.find((status) => runs.some((run) => run.status === status)) ?? null;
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

/** One of several runs of a test is named after its place. */
export function titleOf(
  { title, per, scope }: Pick<TestRun, 'title' | 'per' | 'scope'>,
  directory: Directory,
): string {
  const [place] = per ? placesIn(directory, scope) : [];
  if (!place) return title;
  return `${title} ${place.project.name}${per === 'branch' ? `:${place.branch.name}` : ''}`;
}

/** The name under which a definition's call is encrypted. */
export function secretOwnerOf({ id }: Pick<TestDefinition, 'id'>): string {
  return `test:${id}`;
}

export function ownTestOf(project: string): string {
  return `project:${project}:test`;
}

export interface PlannedRun extends Pick<TestRun, 'test' | 'title' | 'scope' | 'per'> {
  /** With `unlessPassed`, an earlier pass on the same files is reused. */
  starts: 'always' | 'unlessPassed' | 'byHand';
  /** What the strictest of the rows that ask for this very run holds back. */
  blocks: 'approved' | 'commit' | null;
}

const BLOCKED = ['approved', 'commit'] as const;

function overlaps(scope: readonly Affected[], part: Affected): boolean {
  return scope.some(
    ({ id, branches }) => id === part.id && branches.some((one) => part.branches.includes(one)),
  );
}

function runsOf(definition: TestDefinition, rows: WantedTest[]): PlannedRun[] {
  const scope = mergeAffected(rows.flatMap((row) => row.scope));
  const per = definition.iterate && scope.length > 0 ? definition.iteratesOver : null;

  function runFor(part: Affected[], asking: WantedTest[]): PlannedRun {
    const events = asking.map(({ event }) => event);
    // A blocking test has passed in the commit queue. Another may deploy, so it must run.
    const mustRun = asking.some(
      ({ event, blocks }) => event === 'onSubmit' && blocks === 'nothing',
    );
    const isAutomatic = events.some((event) => event !== 'onDemand');
    const unlessItMust = isAutomatic ? 'unlessPassed' : 'byHand';
    return {
      test: String(definition.id),
      title: definition.name,
      per,
      scope: part,
      starts: mustRun ? 'always' : unlessItMust,
      blocks: BLOCKED.find((step) => asking.some(({ blocks }) => blocks === step)) ?? null,
    };
  }

  if (per === null) return [runFor(scope, rows)];
  const parts = scope.flatMap(({ id, branches }) =>
    per === 'project' ? [{ id, branches }] : branches.map((one) => ({ id, branches: [one] })),
  );
  return parts.map((part) =>
    runFor(
      [part],
      rows.filter((row) => overlaps(row.scope, part)),
    ),
  );
}

/** A test in several workflows runs once. */
function runsFor(wanted: WantedTest[], directory: Directory): PlannedRun[] {
  return [...new Set(wanted.map(({ id }) => id))].flatMap((id) => {
    const definition = directory.testDefinitions.get(id);
    const rows = wanted.filter((row) => row.id === id);
    return definition ? runsOf(definition, rows) : [];
  });
}

function testsOfRules(review: Review, directory: Directory): WantedTest[] {
  const { tests = [] } = demandsOf(review, directory) ?? {};
  const scope = bindingProjects(review);
  return tests.map((id) => ({ id, event: 'onUpdate', blocks: 'commit', scope }));
}

/** The tests that must have passed on the very tree that `committer` lands a review as. */
export function landingRuns(
  review: Review,
  directory: Directory,
  committer: string | null,
): PlannedRun[] {
  const ofWorkflows = testsFor(directory, bindingProjects(review)).filter(
    ({ event, blocks }) => blocks === 'approved' && event !== 'onDemand',
  );
  const binding = isExempt(directory, committer) ? [] : ofWorkflows;
  return runsFor([...binding, ...testsOfRules(review, directory)], directory);
}

/** The runs that a review's head version calls for. */
export function planRuns(review: Review, directory: Directory): PlannedRun[] {
  const projects = bindingProjects(review);
  const wanted = testsFor(directory, projects).filter(
    ({ event }) => !review.pending || event !== 'onSubmit',
  );
  const defined = runsFor([...wanted, ...testsOfRules(review, directory)], directory);
  const fromProjects = projectsIn(directory, projects)
    .filter(({ tests }) => tests.enabled)
    .map(
      ({ id }): PlannedRun => ({
        test: ownTestOf(id),
        title: 'Tests',
        per: 'project',
        scope: projects.filter((one) => one.id === id),
        starts: 'unlessPassed',
        blocks: null,
      }),
    );
  return [...defined, ...fromProjects];
}

/** Whether two runs, perhaps of different versions, are of the same test for the same place. */
export function isSameTest(one: PlannedRun | TestRun, other: PlannedRun | TestRun): boolean {
  const placeOf = ({ per, scope: [first] }: PlannedRun | TestRun): string =>
    JSON.stringify([per && first?.id, per === 'branch' && first?.branches]);
  return one.test === other.test && placeOf(one) === placeOf(other);
}

/** The runs that the head version calls for and does not have. */
export function missingRuns(review: Review, directory: Directory): PlannedRun[] {
  return planRuns(review, directory).filter(
    (planned) => !review.testRuns.some((run) => isSameTest(planned, run)),
  );
}
