import type { DirectoryChange } from '../../models/rules/people/directory-change.ts';
import type { Actor } from '../core/context.ts';
import { can } from './policy.ts';

const PROJECT_RIGHTS = ['project.view', 'project.viewHeld', 'project.edit'] as const;
const DEPOT_RIGHTS = ['depot.read', 'depot.write'] as const;

/**
 * If not, the policy shows the actor the same depots, projects and work as before. Someone whose
 * role and groups stay can only get another answer about a depot or a project that changed.
 */
export function altersRights(change: DirectoryChange, actor: Actor): boolean {
  if (change.isCosmetic) return false;
  const { id } = actor;
  if (id !== null && (change.accounts.has(id) || change.regrouped.users.has(id))) return true;
  const was = { ...actor, directory: change.before };
  const is = { ...actor, directory: change.after };

  function differsOnDepot(depot: string): boolean {
    return DEPOT_RIGHTS.some((right) => can(was, right, { depot }) !== can(is, right, { depot }));
  }
  function differsOnProject(project: string): boolean {
    const [old, current] = [was, is].map(({ directory }) => directory.projects.get(project));
    // No work belongs to a new project yet.
    if (!old || !current) return old !== undefined;
    return PROJECT_RIGHTS.some((right) => can(was, right, old) !== can(is, right, current));
  }
  return change.depots.some(differsOnDepot) || change.alteredProjects.some(differsOnProject);
}
