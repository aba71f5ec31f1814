// Anyone can create a project, so until an administrator confirms its paths it can only add
// restrictions.
import type { Project, ProjectBranch } from '../../contracts/people/projects.ts';

function isAmong(lists: readonly (readonly string[])[], paths: readonly string[]): boolean {
  return lists.some((list) => list.join('\n') === paths.join('\n'));
}

export function isConfirmed(project: Project, { paths }: ProjectBranch): boolean {
  return isAmong(project.confirmedPaths, paths);
}

/** Only privacy, workflows and calls depend on it, so other projects wait for nothing. */
export function branchesToConfirm(project: Project): ProjectBranch[] {
  const matters = project.private || project.tests.enabled || project.deploy.enabled;
  return project.branches.filter(
    (branch) =>
      !isConfirmed(project, branch) && (matters || (branch.workflow ?? project.workflow) !== null),
  );
}

export function withAllConfirmed(project: Project): Project {
  return { ...project, confirmedPaths: project.branches.map(({ paths }) => paths) };
}

/**
 * Paths that an administrator writes count as confirmed. Those that they leave unchanged do not.
 */
export function withNewPathsConfirmed(before: Project, after: Project): Project {
  const earlier = before.branches.map(({ paths }) => paths);
  const written = after.branches
    .map(({ paths }) => paths)
    .filter((paths) => !isAmong(earlier, paths));
  return { ...after, confirmedPaths: [...after.confirmedPaths, ...written] };
}
