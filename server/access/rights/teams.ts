import type { Group } from '../../../models/contracts/people/groups.ts';
import type { Project } from '../../../models/contracts/people/projects.ts';
import { asPrincipal } from '../../../models/rules/people/principals.ts';
import { insidersOf } from '../../../models/rules/people/projects.ts';
import type { Actor } from '../../core/context.ts';
import type { Settings } from '../../core/settings/settings.ts';
import { hasAccount, isAdmin, isAmong, isSuper, isUnlimited, mayBrowse, right } from './right.ts';

export function isInsider(actor: Actor, project: Project): boolean {
  return isSuper(actor) || isAmong(actor, insidersOf(project));
}

export function seesProject(actor: Actor, project: Project): boolean {
  return project.private ? isInsider(actor, project) : mayBrowse(actor);
}

function editsProject(actor: Actor, { owners, members }: Project): boolean {
  return isAdmin(actor) || isAmong(actor, owners.length > 0 ? owners : members);
}

function addsProjects(actor: Actor, { projects }: Settings): boolean {
  if (isAdmin(actor)) return true;
  const groups = projects.add_groups_only.map(asPrincipal);
  if (groups.length > 0) return isAmong(actor, groups);
  return hasAccount(actor) && !projects.add_admin_only;
}

function editsGroup(actor: Actor, { owners }: Group): boolean {
  return isSuper(actor) || isAmong(actor, owners);
}

/** A wall is about a project, a group or, with neither, everything. */
function sharesWall(actor: Actor, resource: Project | Group | null): boolean {
  if (!isUnlimited(actor)) return false;
  if (resource === null) return isAdmin(actor);
  return 'members' in resource ? editsProject(actor, resource) : editsGroup(actor, resource);
}

export const teamRights = {
  'project.view': right('see this project', seesProject),
  'project.add': right('create projects', addsProjects),
  'project.edit': right('change this project. Its owners and administrators may', editsProject),
  'project.viewHeld': right("see this project's private work", isInsider),
  'project.release': right(
    "release this project's reviews. Its owners and super users may",
    (actor, project: Project) => isInsider(actor, project) && editsProject(actor, project),
  ),
  'project.confirm': right("confirm a project's paths. An administrator may", isAdmin),
  'project.rename': right(
    'rename projects',
    (actor, { projects }: Settings) => isAdmin(actor) || !projects.edit_name_admin_only,
  ),
  'project.editBranches': right(
    "change a project's branches",
    (actor, { projects }: Settings) => isAdmin(actor) || !projects.edit_branches_admin_only,
  ),
  'project.viewSettings': right(
    "see this project's settings",
    (actor, project: Project, { projects }: Settings) =>
      editsProject(actor, project) ||
      (projects.allow_view_settings && isAmong(actor, insidersOf(project))),
  ),
  'group.add': right('create groups', (actor, { groups }: Settings) =>
    groups.super_only ? isSuper(actor) : isAdmin(actor),
  ),
  'group.edit': right('change this group', editsGroup),
  'group.rename': right(
    'rename groups',
    (actor, { groups }: Settings) => isAdmin(actor) || !groups.edit_name_admin_only,
  ),
  'wall.share': right(
    "manage this wall's panels and display links, or do so with a limited token",
    sharesWall,
  ),
};
