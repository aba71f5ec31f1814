import type { BranchHealth, Placement, WallBranch } from '../../contracts/feeds/wall.ts';
import type { Review } from '../../contracts/reviews/reviews.ts';
import { parsePath } from '../people/branch-paths.ts';
import type { Directory } from '../people/directory.ts';
import { branchRoot } from '../repositories/depot-path.ts';
import { titleOf } from './wall-reviews.ts';

function healthOf({ testRuns, deployment }: Review): BranchHealth['health'] {
  const tests = testRuns.map(({ status }) => status);
  const deploys = (deployment ?? []).map(({ status }) => status);
  if (tests.includes('fail')) return 'testsFailed';
  if (deploys.some((status) => status.startsWith('fail'))) return 'deployFailed';
  if (tests.includes('running') || deploys.includes('deploying')) return 'running';
  return tests.includes('pass') ? 'passing' : 'untested';
}

export function landedReviewOf(review: Review): WallBranch['review'] {
  const { id, depot, projects, author, description } = review;
  const title = titleOf(description);
  return { id, depot, projects, people: [author], title, health: healthOf(review) };
}

export function isBroken({ health }: BranchHealth): boolean {
  return health === 'testsFailed' || health === 'deployFailed';
}

/** A branch is on the wall of each project that has any of its files. */
export function placementOfBranch(row: WallBranch, directory: Directory): Placement {
  const root = `${branchRoot(row).replace(/\/$/, '')}/`;
  const reaches = (line: string): boolean => {
    const { excludes, text, isPrefix } = parsePath(line);
    return !excludes && (text.startsWith(root) || (isPrefix && root.startsWith(text)));
  };
  const projects = directory.liveProjects
    .filter(({ branches }) => branches.some(({ paths }) => paths.some(reaches)))
    .map(({ id }) => ({ id, branches: [] }));
  return { depot: row.depot, projects, people: row.people };
}

export function byDepot(a: BranchHealth, b: BranchHealth): number {
  return a.depot.localeCompare(b.depot, 'en');
}

/** Those that a room should see, if not all fit: the broken ones, then the busiest. They keep their order. */
export function mostPressing(branches: readonly BranchHealth[], count: number): BranchHealth[] {
  const ranked = branches.toSorted(
    (a, b) => Number(isBroken(b)) - Number(isBroken(a)) || b.time - a.time,
  );
  return ranked.slice(0, count).sort(byDepot);
}
