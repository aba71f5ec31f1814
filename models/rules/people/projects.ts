import type { Reviewer } from '../../contracts/people/principals.ts';
import type {
  Affected,
  Project,
  ProjectBranch,
  ProjectCalls,
  ReviewDemands,
} from '../../contracts/people/projects.ts';
import type { Review } from '../../contracts/reviews/reviews.ts';
import { type BranchRef, pathInBranch } from '../repositories/depot-path.ts';
import { parsePath, pathMatcher } from './branch-paths.ts';
import type { Directory } from './directory.ts';
import { mergeReviewers } from './principals.ts';

export const NO_CALLS: ProjectCalls = {
  tests: { enabled: false, url: '', postBody: '', postFormat: 'url' },
  deploy: { enabled: false, url: '' },
};

export function moderatorsOf(project: Pick<Project, 'branches'>): string[] {
  return project.branches.flatMap(({ moderators }) => moderators);
}

/** The principals who see a project even if it is private. */
export function insidersOf(project: Project): string[] {
  return [...project.owners, ...project.members, ...moderatorsOf(project)];
}

export function usesWorkflow(project: Project, id: number): boolean {
  return [project, ...project.branches].some(({ workflow }) => workflow === id);
}

/**
 * The ids of a project's branches that have at least one of the files, which are the work of
 * `people`. A private project has a say in outsiders' work only where its paths are confirmed.
 */
export function branchesTouched(
  directory: Directory,
  project: Project,
  depotFiles: readonly string[],
  people: readonly (string | null)[],
): string[] {
  const hasSay =
    !project.private || people.some((id) => directory.includes(insidersOf(project), id));
  const confirmed = project.confirmedPaths.map(pathMatcher);
  const files = hasSay
    ? depotFiles
    : depotFiles.filter((file) => confirmed.some((has) => has(file)));
  return project.branches.flatMap(({ id, paths }) => (files.some(pathMatcher(paths)) ? id : []));
}

export function projectsTouching(
  directory: Directory,
  depotFiles: readonly string[],
  people: readonly (string | null)[],
): Affected[] {
  return directory.liveProjects.flatMap((project) => {
    const branches = branchesTouched(directory, project, depotFiles, people);
    return branches.length > 0 ? [{ id: project.id, branches }] : [];
  });
}

/** A path from the root of a Git branch for each part of it that some project's paths set apart. */
export function samplePaths(directory: Directory, place: BranchRef): string[] {
  const lines = directory.liveProjects.flatMap(({ branches }) =>
    branches.flatMap(({ paths }) => paths),
  );
  return [
    ...new Set(['.', ...lines.flatMap((line) => pathInBranch(place, parsePath(line).text) ?? [])]),
  ];
}

export interface Place {
  project: Project;
  branch: ProjectBranch;
}

/**
 * The affected projects that still exist. A deleted one only keeps reviews private, and sets no
 * rules.
 */
export function projectsIn(directory: Directory, affected: readonly Affected[]): Project[] {
  return affected
    .filter(({ branches, hold, released }) => branches.length > 0 || !(hold || released))
    .flatMap(({ id }) => directory.projects.get(id) ?? [])
    .filter(({ deleted }) => !deleted);
}

/** Those of the affected branches that still exist. */
export function placesIn(directory: Directory, affected: readonly Affected[]): Place[] {
  return projectsIn(directory, affected).flatMap((project) => {
    const ids = affected.find(({ id }) => id === project.id)?.branches ?? [];
    const branches = project.branches.filter(({ id }) => ids.includes(id));
    return branches.map((branch) => ({ project, branch }));
  });
}

export function moderatedPlaces(directory: Directory, affected: readonly Affected[]): Place[] {
  return placesIn(directory, affected).filter(({ branch }) => branch.moderators.length > 0);
}

function demandsOn(directory: Directory, affected: readonly Affected[]): ReviewDemands[] {
  const branches = placesIn(directory, affected).map(({ branch }) => branch);
  return [...projectsIn(directory, affected), ...branches];
}

function reviewersOf(demands: readonly ReviewDemands[]): Reviewer[] {
  return mergeReviewers(demands.flatMap(({ defaultReviewers }) => defaultReviewers));
}

/** The default reviewers of the projects and branches that are touched only now. */
export function newDefaultReviewers(
  directory: Directory,
  before: readonly Affected[],
  after: readonly Affected[],
): Reviewer[] {
  const known = demandsOn(directory, before);
  return reviewersOf(demandsOn(directory, after).filter((demands) => !known.includes(demands)));
}

/** Who must stay on a review, and how required they must be at least. */
export function retainedReviewers(directory: Directory, affected: readonly Affected[]): Reviewer[] {
  const demands = demandsOn(directory, affected);
  return reviewersOf(demands.filter(({ retainDefaultReviewers }) => retainDefaultReviewers));
}

/** Whether only private projects hold something, so that outsiders do not see it. */
export function isSecret(directory: Directory, affected: readonly Affected[]): boolean {
  return affected.length > 0 && affected.every(({ id }) => directory.projects.get(id)?.private);
}

/** Each project once, with all the branches that any of the entries names. */
export function mergeAffected(entries: readonly Affected[]): Affected[] {
  return [...new Set(entries.map(({ id }) => id))].map((id) => ({
    ...entries.find((one) => one.id === id),
    id,
    branches: [...new Set(entries.flatMap((one) => (one.id === id ? one.branches : [])))],
  }));
}

/** The projects whose rules bind a review: its own, and the others that its merge would change. */
export function bindingProjects({
  projects,
  mergeProjects = [],
}: Pick<Review, 'projects' | 'mergeProjects'>): Affected[] {
  return mergeProjects.length > 0 ? mergeAffected([...projects, ...mergeProjects]) : projects;
}
