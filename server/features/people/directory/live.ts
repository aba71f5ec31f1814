import type { LiveEvent } from '../../../../models/contracts/events.ts';
import type { Project } from '../../../../models/contracts/people/projects.ts';
import type { DirectoryChange } from '../../../../models/rules/people/directory-change.ts';
import { groupsIn } from '../../../../models/rules/people/principals.ts';
import { authorize } from '../../../access/policy.ts';
import { knowsProject } from '../../../access/visibility.ts';
import type { Context } from '../../../core/context.ts';
import type { RoomDefinitions } from '../../../core/live.ts';
import { listGroups, presentGroup } from '../groups/index.ts';
import { listProjects, presentProject } from '../projects/index.ts';

/** For a viewer whose rights are as before. Member counts follow the groups below. */
function eventFor(viewer: Context, change: DirectoryChange): LiveEvent {
  const { before, after, editedGroups, editedProjects, regrouped } = change;
  const earlier = { ...viewer.actor, directory: before };
  const isAffected = ({ id, members }: Project): boolean =>
    editedProjects.includes(id) || groupsIn(members).some((group) => regrouped.groups.has(group));
  const data = {
    revision: after.revision,
    projects: after.liveProjects
      .filter((project) => isAffected(project) && knowsProject(viewer.actor, project.id))
      .map((project) => presentProject(viewer, project)),
    groups: [...after.groups.values()]
      .filter(({ id }) => editedGroups.includes(id) || regrouped.groups.has(id))
      .map((group) => presentGroup(viewer, group)),
    removedProjects: change.removedProjects.filter((id) => knowsProject(earlier, id)),
    removedGroups: [...change.removedGroups],
  };
  return { type: 'directory.changed', data };
}

/** Every window keeps this room, for the names of projects and groups and for its pickers. */
export const directoryRooms: RoomDefinitions<'directory'> = {
  directory: {
    name: /^directory$/,
    isShared: true,
    showsNoWork: true,
    admit: (ctx) => authorize(ctx.actor, 'site.view'),
    eventFor,
    snapshot: async (ctx) => ({
      revision: ctx.actor.directory.revision,
      projects: listProjects(ctx).map((project) => presentProject(ctx, project)),
      groups: listGroups(ctx).map((group) => presentGroup(ctx, group)),
    }),
  },
};
